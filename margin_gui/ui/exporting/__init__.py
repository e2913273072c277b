"""Taking figures and data out of the window. Nothing here is loaded until it is asked for."""
