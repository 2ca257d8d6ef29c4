"""One module for each chapter of the army rules. Each yields every problem that it finds."""
