"""From files, and the keys of a position, to a Round or a View."""
