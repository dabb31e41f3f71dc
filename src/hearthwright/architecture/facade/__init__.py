"""Dresses the walls: bays, then openings, then the trim in front of them."""
