"""`make faults`: real servers under strain, on both databases."""
