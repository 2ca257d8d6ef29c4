"""The referee's systems, as pure engines: no Django, no clock, no global random source."""
