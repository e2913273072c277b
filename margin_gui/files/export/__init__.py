"""The points and the fit, for other programs."""
