"""Where a job's workers meet. Left to itself, torch listens on every interface."""

from __future__ import annotations

import socket
import sys

import torch.distributed as c10d

HOST = "127.0.0.1"


def has_libuv() -> bool:
    """Whether torch's default server for stores is there. Its builds for Windows may lack it."""
    return sys.platform != "win32"


def hosted_store(host: str = HOST, port: int = 0) -> c10d.TCPStore:
    """A store that listens on this address only: by default on a free port, for this machine's own use."""
    listener = socket.create_server((host, port))
    port = listener.getsockname()[1]
    # With multi_tenant, torch's later stores on this port share the server.
    return c10d.TCPStore(
        host or HOST, port, is_master=True, multi_tenant=True, master_listen_fd=listener.detach(), use_libuv=has_libuv()
    )


def local_transport() -> dict[str, str]:
    """The variables that keep Gloo and NCCL on the loopback interface."""
    if sys.platform == "win32":  # Python's names of the interfaces are not Gloo's there, and Gloo picks its own.
        return {}
    return dict.fromkeys(["GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"], socket.if_nameindex()[0][1])
