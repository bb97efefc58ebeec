"""Cutting a tree back, with a record of each trial."""
