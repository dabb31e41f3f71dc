"""Errands on a running server: placing, undoing, clearing and surveying."""
