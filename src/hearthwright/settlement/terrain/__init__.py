"""Landscapes from noise and erosion, with their rock, soil and wild growth."""
