"""From what a class handed in to its marks and feedback. Start at `mark_class.py`."""
