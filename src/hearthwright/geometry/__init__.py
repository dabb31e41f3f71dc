"""Masks, solids, roof shells, stair runs, local frames, claims and the finishing pass. Knows no house."""
