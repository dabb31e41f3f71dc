"""What Minecraft is: block states, registries, shapes, light, support and neighbour rules."""
