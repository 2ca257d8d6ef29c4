"""Army files, read and written."""
