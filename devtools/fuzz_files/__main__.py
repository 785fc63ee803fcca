"""Loads damaged files under caps on memory and time, and reports any outcome but a value or a named error."""

from __future__ import annotations

import argparse
import collections
import re
import resource
import shutil
import sys
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch

import paddle_compat as paddle

from ..forks import map_forked
from .mutations import STRUCTURED, of_bytes
from .samples import format_of, models, samples

_MODEL = "model"
_SPARE_BYTES = 256 << 20
_FINE = ("loaded", "refused")


def _damage(kind: str, data: bytes, random: Random) -> bytes:
    return (STRUCTURED[kind] if random.random() < 0.8 else of_bytes)(data, random)


def damaged(kind: str, whole: Sequence[Any], seed: int) -> dict[str, bytes]:
    """The files of the input with this number: one file, or all of a model's with one of them damaged."""
    random = Random(f"{kind} {seed}")
    if kind != _MODEL:
        return {kind: _damage(kind, random.choice(whole), random)}
    files = random.choice(whole)
    name = random.choice(sorted(files))
    return {**files, name: _damage(format_of(name), files[name], random)}


def _write(files: dict[str, bytes], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _config(folder: Path) -> Any:
    programs = [path for path in sorted(folder.iterdir()) if path.suffix in (".json", ".pdmodel")]
    if programs:
        return paddle.inference.Config(str(programs[0]), str(programs[0].with_suffix(".pdiparams")))
    if (folder / "__params__").exists():
        return paddle.inference.Config(str(folder / "__model__"), str(folder / "__params__"))
    return paddle.inference.Config(str(folder))


def outcome(kind: str, files: dict[str, bytes], folder: Path) -> str:
    """Either of `_FINE`, or what went wrong."""
    shutil.rmtree(folder, ignore_errors=True)
    _write(files, folder)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if kind == _MODEL:
                paddle.jit.load(folder)
                paddle.inference.create_predictor(_config(folder))  # This runs the passes.
            else:
                with (folder / kind).open("rb") as file:
                    paddle.load(file)
    except BaseException as error:
        is_named = isinstance(error, (ValueError, NotImplementedError)) and str(folder) in str(error)
        if is_named and not re.search("MemoryError|allocate|SystemError", str(error)):
            return "refused"
        return f"{type(error).__name__}: {re.sub(r'[0-9]+', 'N', str(error))[:150]}"
    return "loaded"


def _cap_memory() -> None:
    """Let this process, and each child, take only `_SPARE_BYTES` more address space than it has now."""
    limit = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + _SPARE_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _fuzz(kind: str, whole: Sequence[Any], seeds: range, folder: Path, keep: Path | None) -> bool:
    """Print one format's results, and say whether there were findings."""
    outcomes = map_forked(lambda seed: outcome(kind, damaged(kind, whole, seed), folder), seeds, 2000)
    counts = collections.Counter(outcomes)
    print(f"{kind}: {len(seeds)} inputs, {counts['loaded']} loaded, {counts['refused']} refused", flush=True)
    for finding in (findings := counts.keys() - set(_FINE)):
        seed = seeds[outcomes.index(finding)]
        print(f"  {counts[finding]} times, first in input {seed}: {finding or 'a crash or a hang'}", flush=True)
        if keep:
            _write(damaged(kind, whole, seed), keep / f"{kind}-{seed}")
    return bool(findings)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    whole = {**samples(), _MODEL: models()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="append", choices=list(whole), help="default: all")
    parser.add_argument("--inputs", type=int, default=2000, help="for each format")
    parser.add_argument("--first", type=int, default=0, help="the number of the first input")
    parser.add_argument("--keep", type=Path, help="a folder for the first input of each finding")
    options = parser.parse_args(arguments)
    seeds = range(options.first, options.first + options.inputs)
    torch.set_num_threads(1)  # Each thread's stack would count against the cap.
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "damaged")
        for kind, (first, *_) in whole.items():  # This also imports the readers before the cap is set.
            if (result := outcome(kind, first if kind == _MODEL else {kind: first}, folder)) != "loaded":
                raise SystemExit(f"A whole file did not load: {result}")
        _cap_memory()
        return max(int(_fuzz(kind, whole[kind], seeds, folder, options.keep)) for kind in options.format or whole)


if __name__ == "__main__":
    sys.exit(main())
