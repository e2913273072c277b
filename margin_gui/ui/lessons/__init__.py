"""The lesson player and the editor. Both are built when first needed."""
