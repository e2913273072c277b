"""Lessons and puzzles: loading them and checking their goals."""
