"""A run in words, formulas, charts and drawings. Everything here reads the record; nothing scores."""
