"""Putting a program to the test. Start at `examining.py`.

This works on plain lists with `id3/textbook.py`, and loads no NumPy, so each student's child process starts at once.
"""
