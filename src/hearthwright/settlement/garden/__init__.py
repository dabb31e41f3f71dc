"""Formal gardens and hedge mazes."""
