"""A narrow, lasting face on the component protocol, for parts that users bring."""
