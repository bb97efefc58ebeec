"""The lab: finding the bug in a student's own ID3. It runs their code, so no page may import it."""
