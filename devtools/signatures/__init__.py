"""Compares the signatures of paddle_compat's public callables with real Paddle's."""
