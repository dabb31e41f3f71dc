"""How well a building is made and what it has, read from its blocks alone."""
