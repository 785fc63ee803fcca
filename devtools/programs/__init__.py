"""Compares training programs, as ops and as bytes, with real Paddle's."""
