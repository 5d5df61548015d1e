"""Measure this machine: the work behind `pisti bench`."""
