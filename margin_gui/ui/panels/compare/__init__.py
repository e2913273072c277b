"""The Compare page of the drawer, and its three sub-pages."""
