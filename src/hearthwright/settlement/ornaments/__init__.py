"""Fountains, paving and furniture for gardens and squares. Each is drawn about the origin, facing south."""
