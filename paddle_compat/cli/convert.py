"""Convert a checkpoint (.pdparams, .pt, .safetensors), or an exported model to .pt2, .onnx, .pdmodel or .json."""

from __future__ import annotations

import argparse
import os
import re
import sys

EXAMPLE = "paddle-compat convert ch_PP-OCRv4_rec_infer rec.onnx"
_SIZE = re.compile(r"(-1|[1-9]\d*)|(?=.)(?:([1-9]\d*)n)?(?:([1-9]\d*)\+)?")


def _named_shape(text: str) -> tuple[str, list[int | tuple[int, int]]]:
    """Each size is a number, or a least size and a multiple."""
    name, _, listed = text.rpartition("=")
    found = [_SIZE.fullmatch(size.strip()) for size in listed.split(",")]
    if not name or not all(found):
        raise argparse.ArgumentTypeError(f"{text!r} is not a name and sizes, such as x=-1,3,224,224 or x=1,3,32n,64+")
    return name, [int(one[1]) if one[1] else (int(one[3] or 1), int(one[2] or 1)) for one in found if one]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help="a checkpoint, or an exported model's folder, prefix or file")
    parser.add_argument("target", metavar="OUT", help="the file to write; its suffix chooses the format")
    parser.add_argument("-f", "--force", action="store_true", help="replace OUT if it exists")
    group = parser.add_argument_group("for models")
    group.add_argument(
        "--shape",
        type=_named_shape,
        action="append",
        default=[],
        metavar="NAME=SIZES",
        help="limit sizes that the model leaves open, as in x=-1,3,48,32n: -1 is any size, 32n any multiple of 32, "
        "64+ any from 64 up, and 32n64+ both",
    )
    group.add_argument(
        "--sample", action="append", default=[], metavar="FILE.npz", help="real inputs to check with too, by name"
    )
    group.add_argument(
        "--tolerance", type=float, metavar="T", help="allowed error, as a share of the largest output (default: 0.001)"
    )


def _convert_model(options: argparse.Namespace) -> str:
    from tqdm import tqdm

    from ..migrate.convert import models
    from ..migrate.convert.sizes import Open

    shapes = {name: [one if isinstance(one, int) else Open(*one) for one in sizes] for name, sizes in options.shape}
    with tqdm(total=len(models.STAGES), disable=None, leave=False, bar_format="{bar:20} {elapsed} {desc}") as bar:

        def begin(stage: str) -> None:
            bar.n = models.STAGES.index(stage)
            bar.set_description_str(stage)

        tolerance = models.TOLERANCE if options.tolerance is None else options.tolerance
        report = models.convert(options.source, options.target, shapes, options.sample, tolerance, progress=begin)
    empty = f". {', '.join(report.unchecked)} came out empty in each: check with real inputs, by --sample"
    checked = f"largest error {report.error:.1e} in {report.trials} trials{empty if report.unchecked else ''}"
    return f"inputs {', '.join(report.inputs)}; {checked}"


def execute(options: argparse.Namespace) -> int:
    target, suffix = options.target, os.path.splitext(options.target)[1].lower()
    if os.path.isdir(target):
        options.fail(f"{target!r} is a folder: name the file to write")
    if os.path.lexists(target) and not options.force:
        options.fail(f"{target!r} exists: pass --force to replace it")
    if options.tolerance is not None and not options.tolerance >= 0:
        options.fail(f"--tolerance must be 0 or more, but is {options.tolerance}")
    from ..migrate.convert import models, weights

    if suffix not in (suffixes := (*weights.SUFFIXES, *models.SUFFIXES)):
        options.fail(f"{target!r} must end in one of {' '.join(suffixes)}")
    if suffix in weights.SUFFIXES and (options.shape or options.sample or options.tolerance is not None):
        options.fail("--shape, --sample and --tolerance are for models, such as .pt2 and .onnx")
    if suffix in models.SUFFIXES and os.path.lexists(models.companion(target)) and not options.force:
        options.fail(f"{models.companion(target)!r} exists: pass --force to replace it")
    try:
        if suffix in models.SUFFIXES:
            summary = _convert_model(options)
        else:
            summary = f"{weights.convert(options.source, target)} tensors, with the same keys, layouts and bits"
    except (models.NotConvertible, NotImplementedError) as error:
        print(f"paddle-compat convert: nothing was written: {error}", file=sys.stderr)
        return 1
    except (ValueError, OSError, ImportError) as error:
        options.fail(str(error).partition("\n")[0])
    print(f"wrote {target}: {summary}")
    return 0
