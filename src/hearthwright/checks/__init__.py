"""Proof, on the placed blocks alone, that a player can live in a Build."""
