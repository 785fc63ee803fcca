"""Layers: convolution, pooling, padding and resampling."""
