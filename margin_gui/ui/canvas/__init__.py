"""The main picture, and the mouse and keyboard on it."""
