from hashlib import sha256


def digest(*parts: object) -> str:
    """A fixed-length key for any parts, whatever they hold."""
    return sha256(ascii(parts).encode()).hexdigest()
