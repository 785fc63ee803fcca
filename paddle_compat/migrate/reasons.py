"""Why a public name of Paddle does not work here."""

# A regex for the whole dotted name, and the reason. The first that matches counts.
REASONS: list[tuple[str, str]] = [
    (r"paddle\.(device|incubate)\.xpu\..*|.*\.(XPU\w*|xpu_places)", "needs Kunlunxin XPU hardware"),
    (r"paddle\.static\.(Ipu\w+|\w*ipu_shard\w*)|.*\.IPUPlace", "needs Graphcore IPU hardware"),
    (r"paddle\.device\.custom_device\..*", "needs Paddle's own device plug-ins"),
    (r"paddle\.utils\.cpp_extension\..*|paddle\.sysconfig\..*", "builds C++ against Paddle's own library"),
    (r".*\.(vmm_compact|Tensor\.(block|grad_|set_tensor|__tvm_ffi_env_stream__))", "part of Paddle's own runtime"),
    (r"paddle\.Tensor\.(get_map_tensor|set_vocab|set_string_list)", "torch has no tensors of strings"),
    (r"paddle\.amp\.debugging\.compare_accuracy", "reads the dump files of Paddle's own kernels"),
    (r"paddle\.Tensor\.create_parameter", "cannot be called as a method in Paddle either"),
    (r"paddle\.compat\.\w*proxy\w*|paddle\.enable_compat", "would replace the real torch, which does the computing"),
    (r"paddle\.incubate\.cc(\..*)?", "drives Paddle's own kernel compiler"),
]
