"""The game in C structs: bitboards, rules, capture and scoring, and checked handles on them."""
