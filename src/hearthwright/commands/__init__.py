"""A Build as ordered game commands. Nothing here touches a socket."""
