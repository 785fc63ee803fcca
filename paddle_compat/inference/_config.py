"""Says which model a predictor runs, and where."""

from __future__ import annotations

import copy
import io
import os
from collections.abc import Collection
from typing import Any, NoReturn

import torch

from .._core import era, errors, place
from .._formats import reading
from ._hints import Hints
from ._kinds import PrecisionType

__all__ = ["Config", "XpuConfig"]


class XpuConfig:
    """Settings for a Kunlun device, which `Config.enable_xpu` refuses."""


class Config(Hints):
    """`Config(program_file, weights_file)`, `Config(folder, prefix)`, `Config(folder)`, or a copy of another."""

    Precision = PrecisionType
    Float32, Int8, Half, Bfloat16 = PrecisionType

    def __init__(self, *model: Any) -> None:
        super().__init__()
        self._folder = self._program = self._weights = ""
        self._buffers: tuple[bytes, bytes] | None = None
        self._device, self._pool_size = place.CPU, 100
        self._precision, self._has_low_precision_io = PrecisionType.Float32, False
        self._full_precision_ops: set[str] = set()
        self._low_precision_ops: set[str] = set()
        self._threads: int | None = None
        if len(model) == 1 and isinstance(model[0], Config):
            vars(self).update(copy.deepcopy(vars(model[0])))
        elif model:
            self.set_model(*model)

    def set_model(self, first: Any, second: Any = None, /) -> None:
        """Name the model as the constructor does."""
        first, self._buffers = os.fsdecode(first), None
        if second is None:
            self._folder, self._program, self._weights = first, "", ""
        else:
            second = os.fsdecode(second)
            found = reading.find_model(os.path.join(first, second)) if os.path.isdir(first) else None
            self._program, self._weights = found or (first, second)

    def set_prog_file(self, path: Any, /) -> None:
        """Name the program's file."""
        self._program, self._buffers = os.fsdecode(path), None

    def set_params_file(self, path: Any, /) -> None:
        """Name the weights' file."""
        self._weights, self._buffers = os.fsdecode(path), None

    def set_model_buffer(self, program: bytes | str, program_size: int, weights: bytes, weights_size: int, /) -> None:
        """Give the content of the two files."""
        program = program.encode() if isinstance(program, str) else program
        self._buffers = bytes(program[:program_size]), bytes(weights[:weights_size] or b"")

    def model_dir(self) -> str:
        """The folder, if the model was named by one."""
        return self._folder

    def prog_file(self) -> str:
        """The program's file, if it was named."""
        return self._program

    def params_file(self) -> str:
        """The weights' file, if it was named."""
        return self._weights

    def model_from_memory(self) -> bool:
        """Whether `set_model_buffer` gave the model."""
        return self._buffers is not None

    def _sources(self) -> tuple[Any, Any]:
        if self._buffers is not None:
            return io.BytesIO(self._buffers[0]), io.BytesIO(self._buffers[1])
        if not (self._program or self._folder):
            raise errors.invalid_argument("This Config names no model.", "Pass its files, or call set_model.")
        program = self._program or self._folder
        stem, suffix = os.path.splitext(program)
        if era.PDMODEL_STANDS_FOR_JSON and suffix == ".pdmodel" and not os.path.exists(program):
            program = stem + ".json" if os.path.exists(stem + ".json") else program
        if not os.path.exists(program):
            raise errors.not_found(f"Cannot open file {program}: there is no such file.")
        if not self._program:
            return reading.model_files(self._folder)
        return program, self._weights or os.path.dirname(program) or os.curdir

    def enable_use_gpu(
        self, memory_pool_init_size_mb: int, device_id: int = 0, precision_mode: PrecisionType = PrecisionType.Float32
    ) -> None:
        """Run on a GPU, in this precision. With no GPU the predictor stays on the CPU, as Paddle's does."""
        if precision_mode == PrecisionType.Int8:
            raise errors.invalid_argument("A GPU runs in Float32, Half or Bfloat16, not in Int8.")
        if place.accelerator() is None:
            errors.warn("There is no GPU, so the predictor runs on the CPU in float32.")
            return
        self._device, self._pool_size = place.to_torch(f"gpu:{device_id}"), memory_pool_init_size_mb
        self._precision = PrecisionType(precision_mode)

    def disable_gpu(self) -> None:
        """Run on the CPU, in float32."""
        self._device, self._precision = place.CPU, PrecisionType.Float32

    def use_gpu(self) -> bool:
        """Whether the predictor runs on a GPU."""
        return self._device != place.CPU

    def gpu_device_id(self) -> int:
        """The number of the GPU."""
        return self._device.index or 0

    def memory_pool_init_size_mb(self) -> int:
        """What `enable_use_gpu` was told. torch takes memory as it needs it."""
        return self._pool_size

    def fraction_of_gpu_memory_for_pool(self) -> float:
        """That size, as a share of the GPU's memory."""
        if self._device.type != "cuda":
            return 0.0
        return self._pool_size * 2**20 / torch.cuda.get_device_properties(self._device).total_memory

    def enable_low_precision_io(self, x: bool = True) -> None:
        """In half precision, leave the outputs in it."""
        self._has_low_precision_io = x

    def exp_disable_mixed_precision_ops(self, ops: Collection[str], /) -> None:
        """In half precision, keep these op types in float32."""
        self._full_precision_ops = set(ops)

    def exp_enable_mixed_precision_ops(self, ops: Collection[str], /) -> None:
        """In half precision, run these op types in it too."""
        self._low_precision_ops = set(ops)

    def set_cpu_math_library_num_threads(self, count: int, /) -> None:
        """Use this many threads while the predictor runs. Otherwise torch's own setting holds."""
        self._threads = max(count, 1)

    def cpu_math_library_num_threads(self) -> int:
        """The number of threads."""
        return self._threads or torch.get_num_threads()

    def _refuse_device(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Refused: there are only CPUs and GPUs."""
        raise errors.unavailable("paddle_compat runs models on CPUs and GPUs, and on no XPU, IPU or custom device.")

    enable_xpu = enable_ipu = enable_npu = enable_mlu = enable_custom_device = _refuse_device

    def summary(self) -> str:
        """The settings that matter, one to a line."""
        model = "in memory" if self._buffers else self._program or self._folder
        settings = {"model": model, "weights": self._weights, "device": place.name_of(self._device)}
        settings.update(precision=self._precision.name, cpu_math_thread=str(self.cpu_math_library_num_threads()))
        return "".join(f"{name}: {value}\n" for name, value in settings.items())
