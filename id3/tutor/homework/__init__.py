"""Homework: a table for each student, and the marking of their answers."""
