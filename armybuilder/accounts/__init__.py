"""Users, tokens, throttling, and the keys that make a repeated request act once."""
