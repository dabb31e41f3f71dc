"""The ground round a house: terrain, paths, planting and what stands free on it."""
