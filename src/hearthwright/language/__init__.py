"""From words to a Design or a Blueprint."""
