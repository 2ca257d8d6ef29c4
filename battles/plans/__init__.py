"""B3 to B7: plans, what stays in camp, and scouting."""
