"""The window. Widgets send edits to the store and show its state; they never connect to one another."""
