"""The use cases that every face shares. They take typed sources, never a string to guess at."""
