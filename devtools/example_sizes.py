"""Compare the shapes that are declared in the examples of real Paddle's `fluid.layers` and `static.nn`.

The examples come from the installed Paddle's docstrings. Each is built up to its Executor, and every Variable that it
names is compared. This file is also the worker in real Paddle's interpreter, which may be Python 3.7.
"""

from __future__ import annotations

import argparse
import functools
import importlib
import re
import sys
import textwrap
import warnings
from typing import Any, Sequence  # noqa: UP035

from . import oracle
from .forks import map_forked

_MODULES = ("paddle.fluid.layers", "paddle.fluid.nets", "paddle.static.nn")
# Paddle declares sizes for these that its own runs do not give: one branch's, an upper bound, or a placeholder.
_MISDECLARED = """IfElse beam_search_decode case collect_fpn_proposals cond edit_distance matrix_nms rank sequence_pad
    retinanet_detection_output sequence_slice sequence_unpad switch_case tensor_array_to_tensor topk""".split()
# The examples of these have shapes that do not fit, or reshape an input in place.
_UNFIT = "detection_output lstm npair_loss reshape".split()
_BLOCK = re.compile(r"^( *)\.\. *code-block:: *python *\n((?:\1 +.*\n| *\n)+)", re.MULTILINE)


def _examples(docstring: str) -> list[str]:
    sources = []
    for _, block in _BLOCK.findall(docstring + "\n"):
        prompted = re.findall(r"^ *(?:>>>|\.\.\.) (.*)", block, re.MULTILINE)
        source = "\n".join(prompted) or textwrap.dedent(re.sub(r"(?m)^ *:\w+:.*", "", block))
        sources.append(re.split(r"(?m)^.*(?:Executor\(|dygraph|disable_static|dataset|download)", source)[0])
    return sources


def declared(paddle: Any, source: str) -> dict[str, list[int]]:
    """The shape of each Variable that the source names, as far as it runs."""
    static = getattr(paddle, "static", None) if paddle.__version__ >= "2" else paddle.fluid
    scope = {"paddle": paddle, "fluid": getattr(paddle, "fluid", None), "np": importlib.import_module("numpy")}
    getattr(paddle, "enable_static", int)()
    with static.program_guard(static.Program(), static.Program()):
        try:
            exec(source, scope)
        except Exception as error:
            scope["error"] = f"{type(error).__name__}: {error}"
    shapes: dict[str, Any] = {"error": scope["error"][:200]} if "error" in scope else {}
    for name, value in scope.items():
        for at, one in enumerate(value if isinstance(value, (list, tuple)) else [value]):
            if isinstance(one, static.Variable) and "ARRAY" not in str(one.type) and "READER" not in str(one.type):
                shapes[f"{name}[{at}]" if one is not value else name] = list(one.shape)
    return shapes


def answer_all(paddle: Any, questions: Sequence[Any]) -> list[Any]:
    """The release, and each example with its function's name and its shapes."""
    warnings.simplefilter("ignore")
    examples = []
    for path in _MODULES:
        module = functools.reduce(lambda parent, name: getattr(parent, name, None), path.split(".")[1:], paddle)
        for name in getattr(module, "__all__", ()):
            examples += [(name, source) for source in _examples(getattr(module, name).__doc__ or "")]
    shapes = map_forked(lambda example: declared(paddle, example[1]), examples, batch=50)
    return [(paddle.__version__, list(zip(examples, shapes)))]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m devtools.example_sizes", description=__doc__)
    parser.add_argument("--paddle-python", required=True, type=oracle.interpreter, help="Paddle 1.8 or 2")
    worker = importlib.import_module(__spec__.name)
    ((version, answers),) = oracle.ask(parser.parse_args().paddle_python, worker, [None])
    importlib.import_module("paddle_compat").install(version.rpartition(".")[0])
    paddle = importlib.import_module("paddle")
    warnings.simplefilter("ignore")
    answers = [(example, theirs) for example, theirs in answers if theirs and "error" not in theirs]
    answers = [answer for answer in answers if answer[0][0] not in (*_MISDECLARED, *_UNFIT)]
    found = map_forked(lambda answer: declared(paddle, answer[0][1]), answers, batch=len(answers))
    matches = compared = 0
    for ((function, _), theirs), ours in zip(answers, found):
        ours = ours or {"error": "the process died"}
        if "paddle_compat" in ours.get("error", ""):  # A name that is not built.
            continue
        compared += 1
        differences = (
            [ours["error"]]
            if "error" in ours
            else [
                f"{name} is {ours.get(name)}, and in Paddle {shape}"
                for name, shape in theirs.items()
                if len(ours.get(name, ())) != len(shape)
                or any(size not in (-1, own) for size, own in zip(shape, ours.get(name, ())))
            ]
        )
        matches += not differences
        for difference in differences:
            print(f"{function}: {difference}")
    print(f"{matches}/{compared} match")
    return matches != compared or not compared


if __name__ == "__main__":
    sys.exit(main())
