"""A class has a secret key, which only its lecturer's tab holds, and a short code that follows from the key.

So after a restart, a server that remembers nothing can still tell whose code it is.
"""

import hashlib
import secrets

LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # None can be taken for another from the back of a hall.
LENGTH = 6


def fresh_key() -> str:
    return secrets.token_hex(16)


def seal_of(key: str) -> str:
    """It tells two classes apart even if they should have one code, and gives nothing of the key away."""
    return hashlib.sha256(key.encode()).hexdigest()


def code_of(key: str) -> str:
    number = int(seal_of(key), 16)
    return "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(LENGTH))
