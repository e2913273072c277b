"""The main picture. Start from `picture`."""
