"""The launcher's command line."""

from __future__ import annotations

import argparse
import os
import shutil
import socket

from .._environment import gpu_numbers, setting


def is_own_address(host: str) -> bool:
    """Whether `host` is this machine."""
    try:
        with socket.socket() as probe:
            probe.bind((host, 0))
    except OSError:
        return False
    return True


def _switch(text: str) -> bool:
    return text.lower() in ("1", "true", "yes", "on")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "paddle.distributed.launch", description="Run a script in several workers.", allow_abbrev=False
    )

    def add(flags: str, kind: type | object, default: object, meaning: str) -> None:
        variable = "PADDLE_" + flags.split()[0].removeprefix("--").upper()
        parser.add_argument(*flags.split(), type=kind, default=setting(variable) or default, help=meaning)  # type: ignore[arg-type]

    add("--devices --gpus --selected_gpus", str, None, "the GPUs of this machine, such as 0,1 (default: all)")
    add("--nproc_per_node", int, None, "workers on this machine (default: one for each GPU, or one)")
    add("--nnodes", str, "1", "the number of machines")
    add("--master", str, None, "HOST:PORT on one of the machines, where all meet")
    add("--rank", int, -1, "this machine's number (default: in the order of arrival)")
    add("--ips", str, None, "the addresses of all machines, in place of --master and --nnodes")
    add("--host", str, None, "this machine's address")
    add("--start_port --started_port", int, 6070, "the port on the first of --ips")
    add("--log_dir", str, "log", "the folder for workerlog.N")
    add("--log_overwrite", _switch, False, "empty the logs first")
    add("--job_id", str, "default", "a name for the job")
    add("--run_mode", str, "collective", "only collective is supported")
    add("--elastic_level", int, -1, "only -1 and 0 are supported: a job is not restarted")
    for ignored in "log_level max_restart elastic_timeout sort_ip enable_gpu_log legacy gloo_port with_gloo".split():
        parser.add_argument(f"--{ignored}", help=argparse.SUPPRESS)
    for refused in "servers trainers workers server_num trainer_num worker_num".split():
        parser.add_argument(
            f"--{refused}", dest="run_mode", type=lambda _: "ps", default=argparse.SUPPRESS, help=argparse.SUPPRESS
        )
    parser.add_argument("training_script", help="a Python file, or another program")
    parser.add_argument("training_script_args", nargs=argparse.REMAINDER)
    return parser


def parse() -> argparse.Namespace:
    """The options, with `--ips` turned into a master, a number of machines and a rank."""
    parser = _parser()
    options = parser.parse_args()
    if options.run_mode != "collective":
        parser.error("paddle_compat has collective mode only, and no parameter-server mode")
    if not options.nnodes.isdigit() or options.elastic_level > 0 or "://" in (options.master or ""):
        parser.error("elastic jobs are not supported: give one number for --nnodes, and HOST:PORT for --master")
    if not (os.path.exists(options.training_script) or shutil.which(options.training_script)):
        parser.error(f"cannot open {options.training_script!r}: no such file")
    options.nnodes = int(options.nnodes)
    if len(ips := [ip.strip() for ip in (options.ips or "").split(",") if ip.strip()]) > 1:
        own = [options.host] if options.host in ips else list(filter(is_own_address, ips))
        if len(own) != 1:
            parser.error("say with --host which of --ips this machine is")
        options.host, options.rank, options.nnodes = own[0], ips.index(own[0]), len(ips)
        options.master = f"{ips[0]}:{options.start_port}"
    if options.nnodes > 1 and not (options.master or "").rpartition(":")[2].isdigit():
        parser.error("several machines need --master HOST:PORT, or --ips")
    if options.rank >= options.nnodes:
        parser.error(f"--rank must be below --nnodes, which is {options.nnodes}")
    try:
        options.gpus = gpu_numbers(options.devices)
    except ValueError as error:
        parser.error(f"--devices: {error}")
    options.nproc_per_node = options.nproc_per_node or len(options.gpus) or 1
    return options
