"""Real terrain: reading it, telling what is what, and seating a Build in it."""
