"""The game of Pişti: cards, rules, positions and scoring."""
