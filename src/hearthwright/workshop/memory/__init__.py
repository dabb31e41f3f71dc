"""What is remembered of each change to a world, so that it can be undone."""
