"""Ways over a Country that a player walks without jumping, with their bridges and lamps."""
