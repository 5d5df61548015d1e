"""Everything that thinks about Pişti: hints, exact values, reviews and the arena."""
