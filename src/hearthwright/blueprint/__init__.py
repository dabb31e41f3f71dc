"""Builds from lists of operations: JSON blueprints and plans."""
