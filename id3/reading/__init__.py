"""Tables in: files and pasted text as people really save and type them. Start at `reader.py`."""
