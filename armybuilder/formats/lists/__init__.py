"""Rosters as spreadsheets and typed lists."""
