"""The arithmetic behind a fit, written out with the numbers of the scene."""
