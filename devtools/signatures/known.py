"""Differences in signatures that are meant."""

# A regex for the whole name, a regex found in the difference as the report words it, and the reason.
KNOWN: list[tuple[str, str, str]] = [
    (r"paddle\.(Tensor\.)?(prod|cumprod)", "", "out is keyword-only; dtype and name may come by position, as in 2.6"),
]
