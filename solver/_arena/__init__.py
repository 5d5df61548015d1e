"""Players against each other, on paired deals."""

from solver._code_path import prefer_fast_builds

prefer_fast_builds(__path__)
