"""A learner builds a tree by answering questions, with hints."""
