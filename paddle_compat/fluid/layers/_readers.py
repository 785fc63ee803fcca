"""Readers that feed a program by themselves."""
