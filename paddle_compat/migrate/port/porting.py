"""The steps of a port, from running the script to the files of the result."""

from __future__ import annotations

import ast
import dataclasses
import io
import keyword
import os
import re
import subprocess
import sys
import types
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import torch

from ... import nn
from ...framework import load
from . import checks, library, recording, state, watching
from .models import Built, Call, Models, Unrepeatable
from .printing import WIDTH
from .rewriting import Mark, Rewriter
from .selecting import Selection
from .source import Source, is_paddles, look_up

_BUILDERS = "port_models"
_BUILDERS_HEAD = '"""Builds each model as the script did."""\n\n'
_SUPPORT = {
    "constant": '''def constant(number):
    """A tensor or an array that the script gave to a constructor."""
    import pathlib
    import torch

    return torch.load(pathlib.Path(__file__).with_name("port_recording.pt"), weights_only=False)["constants"][number]
''',
    "restored": '''def restored(kind, attributes, items=None):
    """An object with the state that it had in the script."""
    made = kind.__new__(kind)
    getattr(made, "__dict__", {}).update(attributes)
    if items is not None:
        made.update(items) if isinstance(items, dict) else made.extend(items)
    return made
''',
}
_PYTEST_INI = "[pytest]\npython_files = test_port.py\npythonpath = .\naddopts = --import-mode=importlib\n"
# So that the tests cannot pass with the help of either.
_WITHOUT_PADDLE = "import sys, pytest; sys.modules.update(paddle=None, paddle_compat=None); sys.exit(pytest.main())"
_ALWAYS = ("parameter_groups", "load_optimizer_state")


class NothingToPort(Exception):
    """The script gave no model that could be ported."""


@dataclasses.dataclass
class Port:
    """The files of a port, and what its owner should know."""

    files: dict[str, bytes] = dataclasses.field(default_factory=dict)
    models: list[str] = dataclasses.field(default_factory=list)
    marks: list[Mark] = dataclasses.field(default_factory=list)
    faults: list[str] = dataclasses.field(default_factory=list)  # What could not be done.
    packages: list[str] = dataclasses.field(default_factory=list)
    originals: list[Path] = dataclasses.field(default_factory=list)


def start_watching(packages: Collection[str]) -> Models:
    """Watch the modules that are imported from now on, and the layers that are made."""
    models = Models(watching.Notes())
    watching.watch(models.notes, packages)
    models.watch()
    return models


def _saved(value: Any) -> bytes:
    torch.save(value, file := io.BytesIO())
    return file.getvalue()


def _outermost(models: Models) -> Iterator[tuple[Built | nn.Layer, list[Call]]]:
    """Each layer that is part of no other, with its calls and its sublayers'. It is bare if its making was missed."""
    calls = [call for by_shape in models.calls.values() for call in by_shape.values()]
    known = {built.layer: built for built in models.built.values() if "_sub_layers" in vars(built.layer)}
    inside = {layer: set(layer.sublayers()) for layer in {*known, *(call.layer for call in calls)}}
    covered = set().union(*(inside[layer] for layer in known))
    for layer in dict.fromkeys([*known, *(call.layer for call in calls)]):
        own = [call for call in calls if call.layer is layer or call.layer in inside[layer]]
        is_wrapper = layer not in known and is_paddles(type(layer))
        is_worth = layer.parameters() or not is_paddles(type(layer))
        if own and is_worth and layer not in covered and not is_wrapper:
            yield known.get(layer, layer), own


def _broken(tree: Any, indent: str = "    ", taken: int = 20) -> str:
    """An expression over as many lines as it needs."""
    flat, inner = ast.unparse(tree), indent + "    "
    if len(indent) + taken + len(flat) <= WIDTH or not isinstance(tree, (ast.Call, ast.Dict, ast.List)):
        return flat
    if isinstance(tree, ast.Call):
        head, tail = f"{ast.unparse(tree.func)}(", ")"
        items = [("", one) for one in tree.args] + [(f"{one.arg}=", one.value) for one in tree.keywords]
    elif isinstance(tree, ast.Dict):
        head, tail, items = (
            "{",
            "}",
            [(f"{ast.unparse(key)}: ", one) for key, one in zip(tree.keys, tree.values) if key],
        )
    else:
        head, tail, items = "[", "]", [("", one) for one in tree.elts]
    return (
        head
        + "".join(f"\n{inner}{label}{_broken(one, inner, len(label))}," for label, one in items)
        + f"\n{indent}{tail}"
    )


def _builder(name: str, built: Built) -> str:
    """A Paddle function that builds a layer and those given to it."""
    lines: list[str] = []
    variables: dict[int, str] = {}

    def expression(one: Built) -> str:
        if isinstance(one.recipe, Unrepeatable):
            raise one.recipe
        for part in one.parts:
            if id(part.layer) not in variables:
                made = expression(part)
                variables[id(part.layer)] = variable = f"{type(part.layer).__name__.lower()}_{len(variables) + 1}"
                lines.append(f"    {variable} = {made}\n")
        return _broken(
            ast.parse(re.sub(r"_layer_(\d+)_", lambda found: variables[int(found[1])], one.recipe), mode="eval").body
        )

    last = expression(built)
    return f"def build_{name}():\n{''.join(lines)}    return {last}\n"


def _builders(models: Models, functions: list[str], script_name: str) -> Source:
    body = "\n\n".join(functions)
    body = "\n\n".join([*(text for name, text in _SUPPORT.items() if f"{name}(" in body), body])
    imports = [
        f"from {module} import {own}" + f" as {name}" * (name != own)
        for name, (module, own) in sorted(models.imports.items(), key=lambda item: item[1])
        if re.search(rf"\b{name}\b", body)
    ]
    text = _BUILDERS_HEAD + "\n".join(["import paddle", *imports]) + "\n\n\n" + body
    module = types.ModuleType(_BUILDERS)
    exec(models.notes.compile(_BUILDERS, _BUILDERS, text), vars(module))
    del models.notes.files[_BUILDERS]
    return Source(_BUILDERS, module, text.encode(), models.notes)


def _by_name(wanted: set[Any]) -> str:
    """The statement that gives strings something to find: activations, and what they were seen to name."""
    tree: dict[str, Any] = {}
    seen = {id(one) for one in wanted}
    for dotted in sorted({"nn", "nn.functional", *(one for one in wanted if isinstance(one, str) and one)}):
        if dotted == "nn" and "nn.layer.activation" not in wanted and "" not in wanted and "nn" not in wanted:
            continue
        level = tree
        for part in dotted.split("."):
            level = level.setdefault(part, {})
        for name in dir(module := look_up(dotted)):
            value = getattr(module, name, None) if not name.startswith("_") else None
            entry = library.entry_of(value) if is_paddles(value) else None
            if entry and (
                id(value) in seen or "activation" in value.__module__ or name in ("sigmoid", "tanh", "Identity")
            ):
                level[name] = entry.same or entry.name
    if "nn" in wanted or "" in wanted:
        tree["nn"].setdefault("layer", {})["activation"] = {
            name: text
            for name, text in tree["nn"].items()
            if isinstance(text, str) and hasattr(look_up("nn.layer.activation"), name)
        }

    def source(level: Any) -> str:
        return (
            level
            if isinstance(level, str)
            else f"Names({', '.join(f'{name}={source(one)}' for name, one in level.items())})"
        )

    return f"BY_NAME = {_broken(ast.parse(source(tree), mode='eval').body, '')}\n"


def _module_name(script: str) -> str:
    name = re.sub(r"\W", "_", Path(script).stem)
    is_taken = name in sys.stdlib_module_names or name in sys.modules or keyword.iskeyword(name) or name == "test_port"
    return f"script_{name}" if is_taken or not name.isidentifier() else name


def port(models: Models, script: str, pdopt: str | None = None) -> Port:
    """Translate what the script has run."""
    result, recorded, functions = Port(), {}, {}
    models.is_noting = False
    optimizers = [one for one in models.optimizers if type(one) in state.OPTIMIZERS]
    if pdopt:
        if len(optimizers) != 1:
            raise NothingToPort("--pdopt needs the script to make one Momentum, Adam or AdamW, which reads the file")
        optimizers[0].set_state_dict(load(pdopt))
    for built, calls in _outermost(models):
        name = kind = type(getattr(built, "layer", built) if isinstance(built, Built) else built).__name__
        while name in recorded:
            name = f"{kind}_{sum(one == kind or one.startswith(f'{kind}_') for one in recorded) + 1}"
        try:
            if not isinstance(built, Built):
                raise Unrepeatable("it is a copy, or was taken out of another layer")
            if not built.layer.parameters() and _builder(kind, built) in functions.values():
                continue
            functions[name] = _builder(name, built)
        except Unrepeatable as error:
            result.faults.append(
                f"{kind} has no weights file and no test, since its making cannot be repeated: {error}"
            )
            continue
        result.files[f"{name}.pt"] = _saved(state.state_dict(built.layer))
        for moments in filter(None, (state.optimizer_state(built.layer, one) for one in optimizers)):
            result.files[f"{name}.optimizer.pt"] = _saved(moments)
        recorded[name] = {"first_values": built.first_values, "cases": recording.cases(built.layer, calls)}
    if not recorded:
        raise NothingToPort(result.faults[0] if result.faults else "the script called no Layer in dynamic mode")
    result.models = list(recorded)
    result.files["port_recording.pt"] = _saved({"models": recorded, "constants": models.constants})

    script_name = _module_name(script)
    selection = Selection(models.notes, script_name)
    selection.choose(_builders(models, list(functions.values()), script_name))
    helpers, by_name = set(_ALWAYS), set()
    for source in selection.modules():
        rewriter = Rewriter(source, selection)
        text, marks = rewriter.module()
        if source.key == _BUILDERS:
            text = text.replace("from __main__ import", f"from {script_name} import")
        result.files[source.path] = source.saved(text)
        result.marks += marks
        helpers |= {name.rpartition(".")[2] for name in rewriter.named}
        by_name |= rewriter.by_name
    for path in list(result.files):
        for folder in Path(path).parents[:-1]:  # An installed package of the same name would hide a bare folder.
            result.files.setdefault(f"{folder.as_posix()}/__init__.py", b"")
    result.files[f"{library.MODULE}.py"] = library.helper_module(helpers, _by_name(by_name) if by_name else "").encode()
    result.files["test_port.py"] = re.sub(rb"  # type: ignore.*", b"", Path(checks.__file__).read_bytes())
    result.files["pytest.ini"] = _PYTEST_INI.encode()
    result.packages = sorted(selection.packages & sys.modules.keys())  # Others were optional, and not found.
    result.originals = list(models.notes.files.values())
    return result


def write(result: Port, folder: Path) -> None:
    """Write the files, none of which may be one of the sources."""
    originals = {path.resolve() for path in result.originals}
    if clash := next((name for name in result.files if (folder / name).resolve() in originals), None):
        raise NothingToPort(f"{folder / clash} is one of the sources: choose another --out")
    for name, data in result.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def run_tests(folder: Path) -> subprocess.CompletedProcess[str]:
    """Run the port's tests in a process that cannot import Paddle or this package."""
    command = [sys.executable, "-B", "-c", _WITHOUT_PADDLE, "-q", "--tb=short", "-p", "no:cacheprovider"]
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace")
