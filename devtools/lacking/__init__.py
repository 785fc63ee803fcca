"""Finds what a body of Paddle code uses, real Paddle has, and this package lacks."""
