"""Bots: functions in Python from a seat's view to a card, compiled by Numba."""
