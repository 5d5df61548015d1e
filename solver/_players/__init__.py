"""What a player is, and those that choose without searching."""
