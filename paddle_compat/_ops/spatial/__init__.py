"""Convolution, pooling, padding and resampling."""
