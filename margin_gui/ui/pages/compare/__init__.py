"""Judging models: results side by side, a test set, and the controls of the plots that judge."""
