"""A script for Pyodide: puts bytecode in the place of every module in the folders here."""

import py_compile
from pathlib import Path

_WITH_DOCSTRINGS = ("pyodide", "_pyodide")  # these read theirs

if __name__ == "__main__":
    for source in list(Path().glob("*/**/*.py")):
        name = source.relative_to(source.parts[0])
        py_compile.compile(
            str(source),
            str(source.with_suffix(".pyc")),
            str(name),
            doraise=True,
            optimize=0 if name.parts[0] in _WITH_DOCSTRINGS else 2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()
