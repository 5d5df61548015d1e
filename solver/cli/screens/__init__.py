"""Answers and events, drawn for people."""
