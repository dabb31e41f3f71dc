"""The game's commands. Each is read whole into an Action before any of it runs."""
