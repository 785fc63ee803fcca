"""Checks that real Paddle loads what we save, and computes from it what we do."""
