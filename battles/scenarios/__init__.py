"""B1 and B2: the house scenarios, a campaign's own, and giving one to a battle."""
