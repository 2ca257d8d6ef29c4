"""What each release stored, which every later one must open whole. A folder here is never changed."""
