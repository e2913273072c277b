"""Typefaces, formulas and rich text."""
