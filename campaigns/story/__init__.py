"""What a club keeps: reports, photos, the public front, the ending and the book."""
