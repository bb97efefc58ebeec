"""A run in sentences and formulas. They are made of blocks, which any writer can show."""
