"""Writes `paddle_compat/_dispatch/refusals`: the kinds of argument that a release refuses while a program is built.

python -m devtools.refusals --paddle-python PYTHON --release 2.6
"""

from __future__ import annotations

import argparse
import json
import re

from .. import oracle
from . import survey

_LAYERS = ["__init__", "forward"]
_DISTRIBUTIONS = ["__init__", "sample", "log_prob", "probs", "kl_divergence"]
# By release, the modules that end with a call of `guard`, and the methods of their classes.
MODULES: dict[str, dict[str, list[str]]] = {
    "1.8": {
        "paddle.fluid": [], "paddle.fluid.contrib.layers": [], "paddle.fluid.dygraph": _LAYERS,
        "paddle.fluid.layers": _DISTRIBUTIONS, "paddle.fluid.nets": [],
    },
    "2.6": {
        "paddle": [], "paddle.distribution": _DISTRIBUTIONS, "paddle.fft": [], "paddle.geometric": [],
        "paddle.incubate": [], "paddle.linalg": [], "paddle.metric": [], "paddle.nn.functional": [],
        "paddle.signal": [], "paddle.static": [], "paddle.static.nn": [], "paddle.vision.ops": [],
    },
}  # fmt: skip
# These build nothing, or are no part of the module that imports them. A check would only slow them.
_LEFT_OUT = re.compile(r".*\.((check|is|set|get|fftn?)_\w+|grad|save|summary|to_tensor|require_version)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--paddle-python", type=oracle.interpreter, required=True)
    parser.add_argument("--release", choices=MODULES, required=True)
    options = parser.parse_args()
    for is_pir in [False] if options.release == "1.8" else [False, True]:
        questions = [(path, methods, is_pir) for path, methods in MODULES[options.release].items()]
        found = {
            name: rules for one in oracle.ask(options.paddle_python, survey, questions) for name, rules in one.items()
        }
        lines = [
            f'"{name}":{json.dumps(rules, separators=",:")}'
            for name, rules in sorted(found.items())
            if not _LEFT_OUT.fullmatch(name)
        ]
        file = oracle.ROOT / "paddle_compat/_dispatch/refusals" / f"{options.release}{'-pir' * is_pir}.json"
        file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
        print(f"{file.name}: {len(lines)} functions")


if __name__ == "__main__":
    main()
