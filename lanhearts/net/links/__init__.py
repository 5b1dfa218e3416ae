"""One encrypted connection to each other machine."""
