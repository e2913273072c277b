"""Lines and convex hulls, and what the hulls say about the lines that separate two classes."""
