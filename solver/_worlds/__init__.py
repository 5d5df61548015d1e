"""Where the cards that a seat has not seen can be."""
