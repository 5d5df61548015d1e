"""Bots: functions in Python from a seat's view to a card, compiled by Numba."""

from solver._code_path import prefer_fast_builds

prefer_fast_builds(__path__)
