"""Campaigns: who plays, the rounds and their pairing, standings, and the organiser's desk."""
