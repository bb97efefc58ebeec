"""What a learner works on: a table with its options, and the edits that keep the two in step."""
