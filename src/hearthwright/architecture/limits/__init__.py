"""A survival player's limits, and drawing one part of a building again."""
