"""The inspector: a plan's acceptance rows and quality contract, tested on the blocks."""
