"""Writers. Each turns blocks into a document of one medium, and escapes the text for it."""
