"""Random eager programs, in which views, writes, hooks and gradients meet, compared with real Paddle."""
