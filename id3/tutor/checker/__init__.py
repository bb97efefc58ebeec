"""Check my tree. `paste.py` reads the tree, `names.py` matches its words, and `whole_tree.py` gives the verdict."""
