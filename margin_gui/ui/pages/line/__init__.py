"""The model, the solver's line and your own."""
