"""Furniture, rugs, beams, rails and light for every room."""
