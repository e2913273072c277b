"""The kernel machines' quadratic programme. Start at `proximal.py`, the solver, then `rbf.py` or `polynomial.py`."""
