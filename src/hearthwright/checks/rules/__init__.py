"""One module a rule. Each has a `check` that takes the Scene and yields Faults."""
