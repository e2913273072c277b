"""The space view: three dimensions, projected and sorted by depth into ordinary marks."""
