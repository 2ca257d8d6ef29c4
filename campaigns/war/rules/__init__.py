"""The war's rules, and the geometry of its map. Pure."""
