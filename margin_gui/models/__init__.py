"""The models and their solvers. `registry` lists them and `fitting` runs them."""
