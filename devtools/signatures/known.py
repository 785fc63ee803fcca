"""Differences in signatures that are meant."""

# A regex for the whole name, a regex found in the difference as the report words it, and the reason.
KNOWN: list[tuple[str, str, str]] = [
    (r"paddle\.profiler\.RecordEvent", "", "the default is an enum member of the same name"),
    (r"paddle\.check_shape", "", "the defaults name our own Variable class"),
    (r"paddle\.(cuda\.stream|device\.cuda\.stream_guard)", "", "None is also the default"),
    (r"paddle\.(device\.[IX]PUPlace|utils\.cpp_extension\..*)", "", "it only refuses"),
    (r"paddle\.(device\.cuda\.Stream|Tensor\.copy_)", "", "Paddle's is compiled, and these are its keywords"),
    (r"paddle\.distributed\.(ReduceType|Shard|launch)", "", "a compiled class or a package in Paddle"),
    (r"paddle\.distributed\.fleet\.(base\.topology\.)?CommunicateTopology", "", "the defaults are tuples, not lists"),
    (r".*\.(sublayers|named_sublayers|set_state_dict|set_dict|load_dict)", "adds include_sublayers", "as in 2.0"),
    (r"paddle\.Tensor\.clone", "name", "the method is the function"),
    (r"paddle\.(Tensor\.)?(prod|cumprod)", "", "out is keyword-only; dtype and name may come by position, as in 2.6"),
]
