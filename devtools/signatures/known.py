"""Differences in signatures that are meant."""

# A regex for the whole name, a regex found in the difference as the report words it, and the reason.
KNOWN: list[tuple[str, str, str]] = []
