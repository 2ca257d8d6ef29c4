"""A campaign's pictures. They are in the database, so that a backup is whole and a server keeps no files."""
