"""Whole files of each format, to be damaged."""

from __future__ import annotations

import collections
import datetime
import io
import pathlib
import pickle
import tarfile

import numpy as np
import torch

from paddle_compat._formats import records

from ..public import ROOT

_FORMATS = {
    "pickle": (".pdparams", ".pdopt", ".pdstate", ".info"),
    "records": (".record", ".pdiparams", "__params__"),
    "safetensors": (".safetensors",),
    "program_desc": (".pdmodel", "__model__"),
    "pir": (".json",),
}
_LARGEST = 30_000


def _other_pickles() -> list[bytes]:
    """What users pickle themselves, in every protocol."""
    values = [
        {"objects": np.array([[1], "a"], object), "fortran": np.ones((2, 3), ">f8", "F"), "empty": np.ones((0, 2))},
        [np.zeros(2, [("a", "i4"), ("b", "f4", (2,))]), np.array(["2020"], "M8[D]"), np.str_("a"), np.int64(3)],
        collections.OrderedDict(a=collections.defaultdict(list, b=[slice(1, 2)]), c=frozenset({(1, (2, 3j))})),
        (datetime.datetime(2020, 1, 2), pathlib.Path("a"), ("name", np.ones(2, "uint16"))),
        {
            "w@@.0": np.ones(2), "w@@.1": np.ones(2), "StructuredToParameterName@@": {"w": "w_0"},
            "UnpackBigParamInfor@@": {"w": {"OriginShape": (2, 2), "slices": ["w@@.0", "w@@.1"]}},
        },
    ]  # fmt: skip
    return [pickle.dumps(value, protocol) for value in values for protocol in range(2, 6)]


def _other_records() -> list[bytes]:
    found = []
    for value, lod in (torch.ones(5, 2), [[0, 1, 2], [0, 2, 5]]), (torch.tensor(True), None), (torch.ones(0, 3), None):
        records.write(file := io.BytesIO(), value, lod)
        found.append(file.getvalue())
    return found


def samples() -> dict[str, list[bytes]]:
    """By format: the files that we wrote for the tests, and the programs that real Paddle exported for them."""
    named = [
        (path.name, path.read_bytes())
        for path in sorted(ROOT.glob("tests/internal/written/*/*/**/*"))
        if path.is_file()
    ]
    for path in sorted(ROOT.glob("tests/migration/saved_models/*.tar.xz")):
        with tarfile.open(path) as archive:
            programs = (one for one in archive if one.name.endswith(_FORMATS["pir"] + _FORMATS["program_desc"]))
            named += [(one.name, archive.extractfile(one).read()) for one in programs if one.size < _LARGEST]
    found = {kind: [data for name, data in named if name.endswith(ends)] for kind, ends in _FORMATS.items()}
    found["pickle"] += _other_pickles()
    found["records"] += _other_records()
    return found


def format_of(name: str) -> str:
    """The format of one of a model's files. A weight's own file has the weight's name."""
    return next((kind for kind, ends in _FORMATS.items() if name.endswith(ends)), "records")


def models() -> list[dict[str, bytes]]:
    """The files of each whole model that we wrote for the tests."""
    written = ROOT / "tests/internal/written"
    groups = [path.parent.iterdir() for path in sorted(written.glob("*/*/*/__model__"))]
    for stem in ("jit", "inference"):
        groups += [path.parent.glob(f"{stem}.*") for path in sorted(written.glob(f"*/*/{stem}.pdiparams"))]
    return [{path.name: path.read_bytes() for path in group} for group in groups]
