"""What users write: frozen values that describe a space of buildings."""
