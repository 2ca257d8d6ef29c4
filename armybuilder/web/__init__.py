"""What pages and API routes of every app share: errors, JSON answers and their description."""
