"""Saves random functions with unknown sizes, and compares the saved models with dynamic mode."""
