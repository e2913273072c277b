"""Points, lines, scenes and the pure edits between them."""
