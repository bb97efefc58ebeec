"""The array work that grows a whole level of the tree at once."""
