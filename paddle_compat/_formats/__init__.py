"""Readers and writers of Paddle's files."""
