"""W1 to W13: teams, the map and rewards."""
