"""Matches as conversations: a line goes in, and events and a question come out."""
