"""From a Brief to a Design."""
