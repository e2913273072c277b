"""The panels beside and below the canvas."""
