"""Which op types have half-precision kernels on a GPU. Only Paddle's source can say, where there is no GPU."""

from __future__ import annotations

import collections
import io
import re
import subprocess
import tarfile

_REGISTRATION = re.compile(r"^\s*(PD_REGISTER_\w+)\(\s*(\w+)\s*,([^)]*)\)", re.MULTILINE)
_ON_A_GPU = re.compile(r"\b(GPU|GPUDNN|KPS|ALL_BACKEND)\b")


def without_kernel(repository: str, tag: str) -> dict[str, set[str]]:
    """For float16 and bfloat16, the kernels that exist, but not on a GPU in that dtype."""
    command = ["git", "-C", repository, "archive", tag, "paddle/phi/kernels"]
    halves: dict[str, set[str]] = collections.defaultdict(set)
    with tarfile.open(fileobj=io.BytesIO(subprocess.run(command, check=True, capture_output=True).stdout)) as files:
        for member in files:
            if not member.name.endswith((".cc", ".cu")) or re.search(
                "/(sparse|selected_rows|xpu|onednn)/", member.name
            ):
                continue
            for macro, name, rest in _REGISTRATION.findall(files.extractfile(member).read().decode(errors="replace")):
                if macro == "PD_REGISTER_KERNEL":
                    halves[name].update(re.findall(r"\bb?float16\b", rest) if _ON_A_GPU.search(rest) else ())
                elif member.name.endswith(".cu") or _ON_A_GPU.search(rest):  # A family's macro lists every float.
                    halves[name].update(("float16", "bfloat16"))
    return {dtype: {name for name, found in halves.items() if dtype not in found} for dtype in ("float16", "bfloat16")}
