"""Players that choose without searching, and the learned network."""

from solver._code_path import prefer_fast_builds

prefer_fast_builds(__path__)
