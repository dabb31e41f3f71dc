"""A stand-in for a Minecraft server. It shares no code with what it is there to test."""
