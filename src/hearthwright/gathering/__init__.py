"""What a survival player must gather for a Build."""
