"""Layers: activation functions."""
