"""Check my tree. `paste.py` reads the tree, `names.py` matches its words, and `check.py` gives the verdict."""
