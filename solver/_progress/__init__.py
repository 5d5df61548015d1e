"""`pisti progress`: what the kept reviews say of a player over time."""
