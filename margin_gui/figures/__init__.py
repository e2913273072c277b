"""Turns a scene and its fit into marks. All geometry and colour is decided here."""
