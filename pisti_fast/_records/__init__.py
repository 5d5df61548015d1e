"""Matches as a person records them at a table, and their files."""
