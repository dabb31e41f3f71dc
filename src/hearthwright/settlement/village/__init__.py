"""A village: houses round a green, on lanes that follow the land, with the works of its trade."""
