"""What real Paddle refuses while a program is built."""
