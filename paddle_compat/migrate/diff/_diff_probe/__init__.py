"""Watches a running script. It also runs beside real Paddle, so it needs only NumPy and Python 3.7."""
