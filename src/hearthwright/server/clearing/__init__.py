"""Emptying a region, taking chosen blocks out of it, and filling its holes with ground."""
