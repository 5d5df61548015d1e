"""Judging the plays of a finished round."""
