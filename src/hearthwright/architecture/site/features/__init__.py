"""Things that stand free on the site."""
