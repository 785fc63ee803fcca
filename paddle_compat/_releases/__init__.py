"""Paddle's releases, and how to tell which one a program was written for without running it. Imports no torch."""
