"""Learning rates that a program computes from its step."""
