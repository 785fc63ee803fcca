"""Run a module, as `python -m` does, on a machine that seems to have GPUs."""

from __future__ import annotations

import argparse
import runpy
import sys

from . import KINDS, start

parser = argparse.ArgumentParser(prog="python -m devtools.pretend_gpu", description=__doc__)
parser.add_argument("--kind", choices=KINDS, default="cuda", help="which GPU to pretend (default: cuda)")
parser.add_argument("module", help="such as pytest, or paddle_compat")
parser.add_argument("arguments", nargs=argparse.REMAINDER)
options = parser.parse_args()
start(options.kind)
sys.argv[1:] = options.arguments
runpy.run_module(options.module, run_name="__main__", alter_sys=True)
