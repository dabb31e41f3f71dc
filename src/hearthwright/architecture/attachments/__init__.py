"""Everything fixed to the outside of a house: porches, decks, balconies, bays and the way in."""
