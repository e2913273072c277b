"""The pages that explain the picture."""
