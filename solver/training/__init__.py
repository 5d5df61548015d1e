"""Self-play training of the policy, in Numba. Run `python -m solver.training`."""
