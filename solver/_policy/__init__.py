"""The game in sixteen lanes, and what self-play has learned of it."""

from solver._runtime.code_path import prefer_fast_builds

prefer_fast_builds(__path__)
