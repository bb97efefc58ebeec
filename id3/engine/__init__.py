"""Tables, the grower and its record. Numbers and reason codes only, never sentences."""
