"""Rules, rounds, views, scores and matches, as immutable values."""
