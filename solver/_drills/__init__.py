"""Positions to practise on, and when each is to come back."""
