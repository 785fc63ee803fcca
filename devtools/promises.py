"""`python -m devtools.promises`: keep the list of names, parameters and flags that every later release must accept."""

from __future__ import annotations

import argparse
import importlib
import inspect
import re
import sys
from collections.abc import Iterator
from typing import Any

from paddle_compat import cli
from paddle_compat.migrate.support import judge

from .public import ROOT, fluid_names, public_names

SNAPSHOT = ROOT / "tests" / "devtools" / "promised.txt"
_OWN = {"paddle": ["install", "to_torch", "from_torch", "load_paddle_weights"]}
# These come from the version of Python.
_FOREIGN = ("builtins", "enum", "typing", "abc", "contextlib")


def _parameters(member: Any) -> list[str]:
    """Each as `name`, `name=default`, `*`, `*rest` or `**rest`. A default that is not plain is `...`."""
    function = member.__init__ if inspect.isclass(member) else member
    if not inspect.isfunction(function) or function.__module__ in _FOREIGN:
        return []
    words: list[str] = []
    for one in inspect.signature(function).parameters.values():
        if one.kind is one.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        shown = repr(one.default).replace(" ", "")
        default = "" if one.default is one.empty else "=..." if re.search(r"[<\s]", shown) else f"={shown}"
        words.append({one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "") + one.name + default)
    return words


def current() -> dict[str, list[str]]:
    """Each name that works with its parameters, and each flag of each command."""
    found: dict[str, list[str]] = {}
    for listing in (public_names(), fluid_names(), _OWN):
        for module, names in listing.items():
            verdicts = {name: judge(f"{module}.{name}", module.removesuffix(".Tensor")) for name in names}
            found |= {f"{module}.{name}": _parameters(one.member) for name, one in verdicts.items() if not one.failure}
    for command in cli._COMMANDS:
        parser = argparse.ArgumentParser()
        importlib.import_module(f"{cli.__name__}.{command}").add_arguments(parser)
        found |= {f"paddle-compat:{command}:{flag}": [] for flag in parser._option_string_actions}
    return found


def promised() -> dict[str, list[str]]:
    """What the snapshot holds."""
    return {name: words for name, *words in map(str.split, SNAPSHOT.read_text("utf-8").splitlines())}


def broken(old: dict[str, list[str]], new: dict[str, list[str]]) -> Iterator[str]:
    """The names that are gone, or that no longer take every call that they took."""

    def by_position(words: list[str]) -> list[str]:
        return words[: next((at for at, word in enumerate(words) if word.startswith("*")), len(words))]

    for name, before in old.items():
        after = new.get(name)
        if after is None:
            yield f"{name} is gone"
            continue
        after = [plain if (plain := word.partition("=")[0]) in before else word for word in after]  # Now optional.
        if (
            by_position(after)[: len(by_position(before))] != by_position(before)
            or set(before) - set(after)
            or any("=" not in word and not word.startswith("*") for word in set(after) - set(before))
        ):
            yield f"{name} took ({', '.join(before)}), and takes ({', '.join(after)})"


if __name__ == "__main__":
    now = current()
    if faults := list(broken(promised(), now)):
        sys.exit("\n".join(faults))
    SNAPSHOT.write_text("".join(" ".join([name, *now[name]]) + "\n" for name in sorted(now)), "utf-8")
