"""Shapes and textures of our own, for when the game is not at hand."""
