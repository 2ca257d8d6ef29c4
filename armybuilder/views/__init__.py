"""The base classes of every page and API view, and the keys that make a repeated request act once."""
