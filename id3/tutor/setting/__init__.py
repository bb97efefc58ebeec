"""Setting problems that can be worked by hand, for homework and for exams. Start at `task.py` and `brief.py`."""
