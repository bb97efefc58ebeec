"""Which lines are the header and the rows, and which only stand around the table."""
