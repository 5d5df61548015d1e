"""`analyse`: endings as they are really played, with the other hands hidden."""

from solver._runtime.code_path import prefer_fast_builds

prefer_fast_builds(__path__)
