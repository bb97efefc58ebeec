"""Files to take away. `formats.py` lists them."""
