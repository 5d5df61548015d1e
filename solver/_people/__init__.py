"""The people whom the user has named at a table, from match to match."""
