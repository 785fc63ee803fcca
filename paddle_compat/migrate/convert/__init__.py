"""Turns Paddle's files into ones that need neither Paddle nor this package. Nothing is written until it is checked."""
