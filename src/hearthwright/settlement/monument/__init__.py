"""Murals, lettering and statues, each on a plinth."""
