"""Layers: recurrence, attention and decoding."""
