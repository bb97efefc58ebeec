"""Workbooks in xlsx, xls and ods. Start at `sheet.py`."""
