"""Reading and writing scenes and data."""
