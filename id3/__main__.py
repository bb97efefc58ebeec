"""`python -m id3` is the `id3-classroom` command."""

import sys

from id3.cli import main

if __name__ == "__main__":
    sys.exit(main())
