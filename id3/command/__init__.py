"""The `id3-classroom` command, and what it needs to print and to serve. Start at `cli.py`."""
