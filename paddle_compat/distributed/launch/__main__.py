from paddle_compat.distributed.launch import launch

launch()
