"""Why a public name of Paddle does not work here."""

DEFAULT_REASON = "not implemented yet"

# A regex for the whole dotted name, and the reason. The first that matches counts.
REASONS: list[tuple[str, str]] = [
    (r"paddle\.(device|incubate)\.xpu\..*|.*\.(XPU\w*|xpu_places)", "needs Kunlunxin XPU hardware"),
    (r"paddle\.static\.(Ipu\w+|\w*ipu_shard\w*)|.*\.IPUPlace", "needs Graphcore IPU hardware"),
    (r"paddle\.device\.custom_device\..*", "needs Paddle's own device plug-ins"),
    (r"paddle\.utils\.cpp_extension\..*|paddle\.sysconfig\..*", "builds C++ against Paddle's own library"),
    (r"paddle\.incubate\.cc(\..*)?", "drives Paddle's own kernel compiler"),
]
