"""Convex hulls, and what they say about the lines that separate two classes."""
