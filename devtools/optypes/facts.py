"""Runs in real Paddle, and reports what it declares about its op types."""

from __future__ import annotations

import ctypes
import importlib
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

_HEADERS = "fluid/pir/dialect/operator/ir/pd_op.h", "fluid/pir/dialect/operator/ir/manual_op.h"
_APIS = {"": ("api.h", "fused_api.h"), "sparse_": ("sparse_api.h",)}


def _cpu_dtypes(kernels: list[str]) -> list[str]:
    plain = [one for one in kernels if "PLAIN" in one and re.search(r"CPUPlace|Place\((cpu|:0)\)", one)]
    return sorted({re.findall(r"data_type\[(.*?)\]", one)[0] for one in plain})


def _protos(core: Any, framework: Any) -> dict[str, Any]:
    def flags(field: Any, names: str) -> dict[str, Any]:
        return {name: getattr(field, name, False) for name in names.split()}

    kernels = core._get_all_register_op_kernels()
    return {
        proto.type: {
            "inputs": [flags(one, "name duplicable dispensable") for one in proto.inputs],
            "outputs": [flags(one, "name duplicable dispensable intermediate") for one in proto.outputs],
            "attributes": [flags(one, "name type extra quant support_tensor") for one in proto.attrs],
            "defaults": _plain(core.get_op_attrs_default_value(proto.type.encode())),
            "extras": _plain(core.get_op_extra_attrs(proto.type)) if hasattr(core, "get_op_extra_attrs") else {},
            "dtypes": _cpu_dtypes(kernels.get(proto.type, [])),
        }
        for proto in framework.get_all_op_protos()
    }


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value.value() if hasattr(value, "value") else value for name, value in values.items()}


def _bindings(module: Any) -> dict[str, Any]:
    arguments, results = module.get_core_ops_args_info(), module.get_core_ops_returns_info()
    return {
        name: (arguments.get(name), results.get(name)) for name in dir(module) if not name.startswith(("_", "get_core"))
    }


def _probe(package: Path) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "glog").mkdir()  # The headers log, and the wheel has no glog.
        (Path(folder) / "glog/logging.h").write_text("#include <iostream>\n#define VLOG(level) if (0) std::cerr\n")
        includes = [f"-I{path}" for path in (folder, package / "include", package / "include/third_party")]
        source, built = Path(__file__).with_name("probe.cc"), Path(folder) / "probe.so"
        linked = [package / "base/libpaddle.so", package / "libs/libcommon.so"]
        subprocess.run(["g++", "-std=c++17", "-shared", "-fPIC", *includes, source, *linked, "-o", built], check=True)
        probe = ctypes.CDLL(str(built))
    probe.describe_op.restype = probe.describe_spellings.restype = ctypes.c_char_p
    return probe


def _rows(text: bytes) -> list[list[str]]:
    return [line.split("\t")[:-1] for line in text.decode().splitlines()]


def _pir(package: Path, core: Any) -> dict[str, Any]:
    probe, library = _probe(package), ctypes.CDLL(str(package / "base/libpaddle.so"))
    headers = "".join((package / "include/paddle" / name).read_text() for name in _HEADERS)
    ops = {}
    for body in re.split(r"^class\s", headers, flags=re.MULTILINE)[1:]:
        kind, name = re.search(r"(\w+Op)\b", body), re.search(r'"pd_op\.(\w+)"', body)
        symbol = kind and f"_ZN6paddle7dialect{len(kind[1])}{kind[1]}9GetOpInfoB5cxx11Ev"
        if name and symbol and hasattr(library, symbol):
            builders = re.findall(
                r"static void Build\(pir::Builder &builder, pir::OperationArgument &argument, (.*)\);", body
            )
            ops[name[1]] = {"rows": _rows(probe.describe_op(getattr(library, symbol))), "builder": builders[:1]}
    functions = {
        prefix + name: (results, arguments)
        for prefix, files in _APIS.items()
        for file in files
        for results, name, arguments in re.findall(
            r"^PADDLE_API (.*?) (\w+)\((.*)\);",
            (package / "include/paddle/phi/api/include" / file).read_text(),
            re.MULTILINE,
        )
    }
    kernels = {name: _cpu_dtypes(keys) for name, keys in core._get_all_register_op_kernels("phi").items()}
    return {"ops": ops, "functions": functions, "spellings": _rows(probe.describe_spellings()), "dtypes": kernels}


def answer_all(paddle: Any, questions: list[str]) -> list[Any]:
    """Everything at once, whatever the question."""
    base = "paddle.base" if hasattr(paddle, "base") else "paddle.fluid"
    core, framework = (importlib.import_module(f"{base}.{name}") for name in ("core", "framework"))
    facts = {"release": ".".join(paddle.__version__.split(".")[:2]), "protos": _protos(core, framework)}
    if hasattr(core, "eager"):
        facts.update(c_ops=_bindings(core.eager.ops), legacy_c_ops=_bindings(core.eager.ops.legacy))
    if int(paddle.__version__[0]) >= 3:
        facts["pir"] = _pir(Path(paddle.__file__).parent, core)
    return [facts for _ in questions]
