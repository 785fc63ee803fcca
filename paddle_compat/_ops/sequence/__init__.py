"""Recurrence, attention and decoding."""
