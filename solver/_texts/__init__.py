"""Figures and sentences that the terminal and the app both show."""
