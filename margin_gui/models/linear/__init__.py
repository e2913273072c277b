"""The models whose boundary is a straight line."""
