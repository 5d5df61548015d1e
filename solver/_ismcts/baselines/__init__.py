"""Simpler searches, to measure the expert against: `flat` and `textbook`."""

from solver._runtime.code_path import prefer_fast_builds

prefer_fast_builds(__path__)
