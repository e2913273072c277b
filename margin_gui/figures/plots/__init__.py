"""The side plots. Start from `plot_list`."""
