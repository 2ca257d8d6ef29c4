"""The army rules as pure functions: no Django, no clock, no global random source."""
