"""Exact values with all cards open."""

from solver._runtime.code_path import prefer_fast_builds

prefer_fast_builds(__path__)
