"""The devices that Paddle's plug-ins add. There are none here."""

from .._alias.namespaces import resolver as _resolver


def device_count(device_type: str | None = None) -> int:
    """0: scripts ask before they use such a device."""
    return 0


__getattr__ = _resolver(__name__)
