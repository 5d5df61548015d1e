"""Players against each other, on paired deals."""
