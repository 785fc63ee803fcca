# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

class CudaVersion(_b.str):
    'Scripts both call `paddle.version.cuda` and read it as a string.'
    def __call__(self) -> Any: ...
cinn = xpu
cuda: Any
def cuda_archs() -> Any: 'The compute capabilities that torch was built for, such as 80.'
def cudnn() -> Any: 'The version of cuDNN, such as "9.5.1".'
hip: Any
def mkl() -> Any: 'Whether torch was built with MKL: "ON" or "OFF".'
def nccl() -> Any: 'The version of NCCL as one number, such as "22105", or "0".'
def show() -> Any: 'Print the release and the version of each library.'
def tensorrt() -> Any: 'The string "None": TensorRT is not used.'
def xpu() -> Any: 'The string "False": neither the libraries of Kunlun XPU nor Paddle\'s compiler CINN are used.'
xpu_xccl = xpu
xpu_xhpc = xpu
xpu_xre = xpu
