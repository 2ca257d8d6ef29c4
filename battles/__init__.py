"""Battles and their results, in a campaign or between friends."""
