"""What every figure is made of: marks, colours, axes, labels and the legend."""
