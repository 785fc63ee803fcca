"""The predictor as Paddle 1 had it, under `fluid.core`: lists of `PaddleTensor`, and "zero-copy" handles."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import errors
from . import _handle
from ._config import Config
from ._kinds import DataType
from ._predictor import Predictor

AnalysisConfig, PaddleDType, ZeroCopyTensor = Config, DataType, _handle.Tensor


class PaddleBuf:
    """Bytes, from an array, from a list of floats, or a number of zeros."""

    def __init__(self, data: Any = 0) -> None:
        self.reset(data)

    def reset(self, data: Any) -> None:
        """Replace the content."""
        is_ready = isinstance(data, (int, np.ndarray))
        data = data if is_ready else np.array(data, "float32")
        self._bytes = bytes(data) if isinstance(data, int) else data.tobytes()

    resize = reset

    def length(self) -> int:
        """The number of bytes."""
        return len(self._bytes)

    def empty(self) -> bool:
        """Whether there are no bytes."""
        return not self._bytes

    def tolist(self, dtype: str) -> list[Any]:
        """The content as numbers of this dtype."""
        return np.frombuffer(self._bytes, dtype).tolist()

    def float_data(self) -> list[float]:
        """The content as float32."""
        return self.tolist("float32")

    def int32_data(self) -> list[int]:
        """The content as int32."""
        return self.tolist("int32")

    def int64_data(self) -> list[int]:
        """The content as int64."""
        return self.tolist("int64")


class PaddleTensor:
    """An input or output of `PaddlePredictor.run`. It always holds a copy."""

    def __init__(
        self, data: np.ndarray | None = None, name: str = "", lod: Sequence[Sequence[int]] = (), copy: bool = True
    ) -> None:
        self.name, self.lod = name, [list(level) for level in lod]
        self.data = PaddleBuf(0 if data is None else data)
        self.shape = [] if data is None else list(data.shape)
        self.dtype = DataType.FLOAT32 if data is None else DataType[data.dtype.name.upper()]

    def as_ndarray(self) -> np.ndarray:
        """The value, as a new array."""
        return np.frombuffer(self.data._bytes, DataType(self.dtype).name.lower()).reshape(self.shape).copy()


@dataclasses.dataclass
class NativeConfig:
    """Names a model that is run as it was saved, with no passes."""

    model_dir: str = ""
    prog_file: str = ""
    param_file: str = ""
    use_gpu: bool = False
    device: int = 0
    fraction_of_gpu_memory: float = -1.0
    specify_input_name: bool = False
    _threads: int = 1

    def set_cpu_math_library_num_threads(self, count: int, /) -> None:
        """Use this many threads while the predictor runs."""
        self._threads = count

    def cpu_math_library_num_threads(self) -> int:
        """The number of threads."""
        return self._threads

    def _as_config(self) -> Config:
        config: Any = Config(self.model_dir) if self.model_dir else Config(self.prog_file, self.param_file)
        config.switch_ir_optim(False)
        config.switch_specify_input_names(self.specify_input_name)
        config.set_cpu_math_library_num_threads(self._threads)
        if self.use_gpu:
            config.enable_use_gpu(100, self.device)
        return config


class PaddlePredictor(Predictor):
    """A predictor with Paddle 1's methods."""

    get_input_tensor, get_output_tensor = Predictor.get_input_handle, Predictor.get_output_handle

    def get_input_tensor_shape(self) -> dict[str, list[int]]:
        """The declared shape of each input."""
        return {one.name: list(one._sizes) for one in self._model.inputs}

    def zero_copy_run(self) -> bool:
        """Run on the values in the handles."""
        super().run()
        return True

    def run(self, inputs: Sequence[PaddleTensor]) -> list[PaddleTensor]:  # type: ignore[override]
        """Run on these inputs. They go by position, unless `switch_specify_input_names` was called."""
        if len(inputs) != len(self._inputs):
            raise errors.invalid_argument(f"The model takes {list(self._inputs)}, but got {len(inputs)} inputs.")
        for name, value in zip(self._inputs, inputs):
            handle = self.get_input_handle(value.name if self._config._answers["specify_input_name"] else name)
            handle.copy_from_cpu(value.as_ndarray())
            handle.set_lod(value.lod)
        self.zero_copy_run()
        handles = map(self.get_output_handle, self.get_output_names())
        return [PaddleTensor(handle.copy_to_cpu(), handle._name, handle.lod()) for handle in handles]


AnalysisPredictor = PaddlePredictor


def create_paddle_predictor(config: Config | NativeConfig) -> PaddlePredictor:
    """Load the model that the configuration names."""
    return PaddlePredictor(config._as_config() if isinstance(config, NativeConfig) else config)


def _to_native_config(self: Config) -> NativeConfig:
    """The same model and device, for a predictor that runs no passes."""
    places = self.model_dir(), self.prog_file(), self.params_file()
    by_name = self._answers["specify_input_name"]
    return NativeConfig(*places, self.use_gpu(), self.gpu_device_id(), specify_input_name=by_name)


Config.to_native_config = _to_native_config  # type: ignore[attr-defined]
