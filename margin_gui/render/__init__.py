"""Paints marks with Qt: on the screen, or into PNG, SVG, PDF and GIF files."""
