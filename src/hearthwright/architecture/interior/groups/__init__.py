"""Furniture groups as drawings, and which of them each purpose uses."""
