"""Building and revising from a request in words, alone or in a project."""
