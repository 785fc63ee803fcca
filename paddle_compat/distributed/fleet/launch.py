"""`-m paddle.distributed.fleet.launch`, the launcher's older name."""

from paddle_compat.distributed.launch import launch

if __name__ == "__main__":
    launch()
