"""Reads a request in English into a Brief, with no model."""
