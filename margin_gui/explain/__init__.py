"""What each model says about its fit: the Maths page, the LaTeX and the script."""
