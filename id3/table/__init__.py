"""A training table: its columns, what each is used for, and edits to it."""
