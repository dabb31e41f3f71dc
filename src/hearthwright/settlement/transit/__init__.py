"""Roads and railways between named sites."""
