"""A player's battles and deadlines, for their own calendar program."""
