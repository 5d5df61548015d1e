"""The facts on which one card's lead over another rests. Each is tested by a search without it."""
