"""What the plays that a seat has watched say about the people who made them."""

from solver._runtime.code_path import prefer_fast_builds

prefer_fast_builds(__path__)
