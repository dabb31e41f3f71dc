"""Furnished Minecraft houses from short designs, proven usable on their blocks."""
