"""The schema of op types: how it is generated from real Paddle, and how each type is compared with it."""
