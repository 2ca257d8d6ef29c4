"""Looking after the database: backups, pruning, and the queue for SQLite's writers."""
