"""Names for the arrays that the engine passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Points = NDArray[np.float64]  # one row of x, y for each thing
Indices = NDArray[np.intp]
Assignment = NDArray[np.uint8]  # a truck's index for each house
