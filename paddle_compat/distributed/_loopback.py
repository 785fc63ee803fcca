"""Where a job's workers meet. Left to itself, torch listens on every interface."""

from __future__ import annotations

import socket

import torch.distributed as c10d

HOST = "127.0.0.1"


def hosted_store(host: str = HOST, port: int = 0) -> c10d.TCPStore:
    """A store that listens on this address only: by default on a free port, for this machine's own use."""
    listener = socket.create_server((host, port))
    port = listener.getsockname()[1]
    # With multi_tenant, torch's later stores on this port share the server.
    return c10d.TCPStore(host or HOST, port, is_master=True, multi_tenant=True, master_listen_fd=listener.detach())


def local_transport() -> dict[str, str]:
    """The variables that keep Gloo and NCCL on the loopback interface."""
    return dict.fromkeys(["GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"], socket.if_nameindex()[0][1])
