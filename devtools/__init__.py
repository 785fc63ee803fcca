"""Tools that hold paddle_compat to real Paddle. They are not in the wheel; see docs/devtools.md."""
