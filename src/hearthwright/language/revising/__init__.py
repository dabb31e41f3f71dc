"""Words that change a finished design and leave the rest of it as it was."""
