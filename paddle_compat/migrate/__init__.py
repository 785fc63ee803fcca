"""Tools for leaving Paddle: what the commands `check`, `diff` and `convert` do."""
