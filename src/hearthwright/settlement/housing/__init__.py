"""Houses for a settlement: one palette, many shapes, each turned and set into the land."""
