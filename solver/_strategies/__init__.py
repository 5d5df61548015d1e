"""Every built-in player by name, with its effort."""
