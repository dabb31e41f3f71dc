"""What is more than one house: terrain, villages, districts, routes, gardens and monuments."""
