"""Every built-in player, from the rules of thumb to the expert."""

from solver._runtime.code_path import prefer_fast_builds

prefer_fast_builds(__path__)
