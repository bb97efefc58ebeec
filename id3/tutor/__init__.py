"""Questions, diagnosis and homework. It reads the recorded run, and needs no browser."""
