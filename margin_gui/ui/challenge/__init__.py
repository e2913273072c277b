"""The challenge: its rules, and the widgets that run it."""
