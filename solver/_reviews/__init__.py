"""Judging the plays of finished rounds, and what they show of a player."""
