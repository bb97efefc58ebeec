"""What the screen shows: the tree, charts, the table's rows, and the frame of each step."""
