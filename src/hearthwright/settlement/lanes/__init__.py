"""Ways over a Country that a player walks without jumping: their search, levels, paving, bridges and lamps."""
