"""A town: streets of three ranks, squares, and houses close along them."""
