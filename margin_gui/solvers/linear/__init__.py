"""The methods behind the models whose boundary is a line."""
