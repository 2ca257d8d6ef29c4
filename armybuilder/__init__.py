"""Sengoku Army Builder. Its Python modules are internal: see docs/api.md for the public surface."""
