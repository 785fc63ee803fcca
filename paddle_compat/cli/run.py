"""Run a script or module as `python` would, with `import paddle` giving paddle_compat."""

from __future__ import annotations

import argparse
import builtins
import importlib.util
import os
import pkgutil
import runpy
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader, SourcelessFileLoader
from types import CodeType, ModuleType, TracebackType

from .._alias import activate, rng
from .._core import allocator, gpu_defaults
from .._releases import choice, program

EXAMPLE = "paddle-compat run --paddle-version 2.6 train.py --epochs 3"


def add_rng_argument(parser: argparse.ArgumentParser) -> None:
    """The option `--rng`."""
    parser.add_argument(
        "--rng",
        choices=rng.CHOICES,
        help="whose random numbers to draw: with paddle, a seed gives those of real Paddle on a CPU (default: torch)",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [--paddle-version V] [--rng {torch,paddle}] [--compile] (SCRIPT | -m MODULE) [args ...]"
    add_rng_argument(parser)
    parser.add_argument(
        "--compile", action="store_true", help="run to_static functions, programs and predictors through torch.compile"
    )
    parser.add_argument("-m", dest="is_module", action="store_true", help="run a module, as `python -m` does")
    parser.add_argument("argv", nargs=argparse.REMAINDER, metavar="SCRIPT [args ...]", help="what to run")


def execute(options: argparse.Namespace) -> int:
    argv = options.argv[1:] if options.argv[:1] == ["--"] else options.argv
    if not argv:
        options.fail("give a script, or -m and a module")
    try:
        activate.install(rng=options.rng or rng.chosen())
    except ValueError as error:
        options.fail(f"{rng.ENVIRONMENT_VARIABLE}: {error}")
    if options.compile:
        os.environ[activate.COMPILE_VARIABLE] = "inductor"
    target = argv[0]
    _hide_runner_frames()
    allocator.keep_freed_memory()
    allocator.use_huge_pages()
    gpu_defaults.request()
    if options.is_module:
        _start_as(argv, os.getcwd(), is_module=True)
        if not _module_exists(target):
            options.fail(f"no module named {target!r}")
        _run_module(target, sets_argv=True)
    elif not os.path.exists(target):
        options.fail(f"cannot open {target!r}: no such file")
    elif (importer := pkgutil.get_importer(target)) is not None:  # A folder or a zip file.
        if importer.find_spec("__main__") is None:
            options.fail(f"cannot run {target!r}: it holds no __main__.py")
        _start_as(argv, os.path.abspath(target))
        del sys.modules["__main__"]
        _run_module("__main__", sets_argv=False)
    else:
        run_file(argv)
    return 0


def run_file(argv: list[str], compiler: Callable[[bytes, str], CodeType] | None = None) -> ModuleType:
    """Run the file `argv[0]` as `__main__`, and return that module. `compiler` takes its source and its path."""
    path = os.path.abspath(argv[0])
    _start_as(argv, os.path.dirname(os.path.realpath(path)))
    module = _new_main()
    if path.endswith(".pyc"):
        module.__loader__ = compiled = SourcelessFileLoader("__main__", path)
        code = compiled.get_code("__main__")
    else:
        module.__loader__ = source = SourceFileLoader("__main__", path)
        # From bytes, so that Python itself reads the BOM and the coding line.
        data = source.get_data(path)
        code = compiler(data, path) if compiler else compile(data, path, "exec", dont_inherit=True)
    assert code is not None
    vars(module).update(__file__=path, __cached__=None)
    exec(code, vars(module))
    return module


def _start_as(argv: list[str], folder: str, is_module: bool = False) -> None:
    sys.argv[:] = argv
    if not getattr(sys.flags, "safe_path", sys.flags.isolated):
        sys.path[0] = folder
    choice.expect(program.started_as(argv[0], argv[1:], is_module))


def _new_main() -> ModuleType:
    # runpy would put the old __main__ back at the end, under the feet of threads, atexit hooks and pickle.
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__builtins__=builtins, __annotations__={})
    return module


def _module_exists(name: str) -> bool:
    try:
        return not name.startswith(".") and importlib.util.find_spec(name) is not None
    except ModuleNotFoundError as error:
        if error.name and not f"{name}.".startswith(f"{error.name}."):
            raise  # The package is there, and one of its own imports failed.
        return False


def _run_module(name: str, sets_argv: bool) -> None:
    if sets_argv:
        _new_main()
        runpy._run_module_as_main(name)  # type: ignore[attr-defined]  # What `python -m` itself calls.
        return
    spec = importlib.util.find_spec(name)
    assert spec is not None
    module = sys.modules["__main__"] = importlib.util.module_from_spec(spec)
    exec(spec.loader.get_code(name), vars(module))  # type: ignore[union-attr]


def _hide_runner_frames() -> None:
    """Start the traceback of an uncaught error at the script, as `python` does."""
    report = sys.excepthook

    def report_from_script(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        start = trace
        while trace is not None:
            if trace.tb_frame.f_globals is globals():
                start = trace.tb_next
            trace = trace.tb_next
        report(kind, error.with_traceback(start), start)

    sys.excepthook = report_from_script
