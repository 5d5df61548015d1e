"""`pisti study`: how each card does, over many positions of one kind."""
