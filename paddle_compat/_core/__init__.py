"""Tensor and what it is made of: dtypes, places, eras, errors, names and the in-place rules."""
