"""`python -m paddle_compat` is the `paddle-compat` command."""

from .cli import main

if __name__ == "__main__":
    main()
