"""From a data file to labelled points."""
