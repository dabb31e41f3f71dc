"""Builds into a live world, over RCON."""
