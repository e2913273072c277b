"""Results side by side, a sweep, and a test set."""
