"""A Build from one version of the game to another."""
