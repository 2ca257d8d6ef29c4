"""The builder: stored armies, the one way to change them, and their pages and API."""
