"""The models that solve a dual with a kernel."""
