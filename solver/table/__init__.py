"""Whole matches: following, playing against the engine, and saving. No name is public."""
