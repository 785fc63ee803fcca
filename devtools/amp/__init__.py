"""What each function does under `auto_cast`, learnt from real Paddle without a GPU."""
