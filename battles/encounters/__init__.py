"""The referee's table: the pure systems of `battles.referee`, stored, guarded and joined to campaigns."""
