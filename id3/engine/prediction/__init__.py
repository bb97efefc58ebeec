"""Putting a tree to work: cases walk down it, and the nodes where they end vote."""
