"""Grows the sealed structure round the planned air."""
