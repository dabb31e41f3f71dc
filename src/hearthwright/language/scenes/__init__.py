"""Reads a request for more than one house, or for no house at all, into a composition."""
