"""plan.toon, read and written."""
