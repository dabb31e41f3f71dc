"""Building from the game's chat."""
