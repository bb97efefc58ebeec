"""A run as PowerPoint slides, laid out as the stage is: the table, the working, and the tree above the scores."""
