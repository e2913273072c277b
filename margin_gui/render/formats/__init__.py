"""A picture or a lesson as the bytes of a file."""
