"""`python -m solver` is `pisti`."""

from solver.cli import main

main()
