"""Cards, and how people write them."""

from pisti_fast._cards.card import Card

__all__ = ["Card"]  # the pickles of version 0.1.0 look for it here
