"""What the columns hold: numbers, the class, or no more than prose."""
