"""Runs a project's script on real Paddle and here, and compares its losses from the same first weights."""
