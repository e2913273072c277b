"""The window's state, and the workers that keep it up to date."""
