"""Put on `sys.path` by `paddle-compat test`."""
