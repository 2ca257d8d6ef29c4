"""Tells players what waits for them, and posts a campaign's news to its chats. No service below knows of it."""
