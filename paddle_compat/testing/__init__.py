"""What Paddle's own test files import from beside them. `paddle-compat test` supplies it as `op_test` and `utils`."""
