"""From bytes to text, and from lines of text to cells."""
