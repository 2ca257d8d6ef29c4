"""Users, guests, tokens, passwords and throttling."""
