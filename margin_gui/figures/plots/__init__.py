"""The side plots. Start from `registry`."""
