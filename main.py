"""Play Grayville from a checkout: the same program as the `grayville` command."""

import sys

from game.cli.commands import main

if __name__ == "__main__":
    sys.exit(main())
