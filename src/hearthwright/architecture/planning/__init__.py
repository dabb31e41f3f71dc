"""Decides masses, roofs, air, circulation and rooms. Places no blocks."""
