"""The Paddle release that we behave as, and the GPU libraries of the installed torch. A missing one is "False"."""

import torch

from ._alias.namespaces import resolver as _resolver
from ._core.era import VERSION as full_version

__all__ = ["cuda", "cuda_archs", "cudnn", "hip", "nccl", "show", "tensorrt", "xpu", "xpu_xccl", "xpu_xhpc", "xpu_xre"]

major, minor, patch = full_version.split(".")
rc = "0"
is_tagged = istaged = True
commit = "Unknown"
with_mkl = "ON" if torch.backends.mkl.is_available() else "OFF"
hip = hip_version = torch.version.hip
cuda_version = torch.version.cuda or "False"


class CudaVersion(str):
    """Scripts both call `paddle.version.cuda` and read it as a string."""

    def __call__(self) -> str:
        return str(self)


cuda = CudaVersion(cuda_version)


def cuda_archs() -> list[int]:
    """The compute capabilities that torch was built for, such as 80."""
    return [int(name[3:].rstrip("af")) for name in torch.cuda.get_arch_list() if name.startswith("sm_")]


def cudnn() -> str:
    """The version of cuDNN, such as "9.5.1"."""
    number = torch.backends.cudnn.version()
    return "False" if number is None else f"{number // 10000}.{number // 100 % 100}.{number % 100}"


def nccl() -> str:
    """The version of NCCL as one number, such as "22105", or "0"."""
    if not (torch.distributed.is_available() and torch.distributed.is_nccl_available()):
        return "0"
    return "{}{:02}{:02}".format(*torch.cuda.nccl.version())


def mkl() -> str:
    """Whether torch was built with MKL: "ON" or "OFF"."""
    return with_mkl


def tensorrt() -> str:
    """The string "None": TensorRT is not used."""
    return "None"


def xpu() -> str:
    """The string "False": neither the libraries of Kunlun XPU nor Paddle's compiler CINN are used."""
    return "False"


xpu_xre = xpu_xccl = xpu_xhpc = cinn = xpu


def show() -> None:
    """Print the release and the version of each library."""
    release = {"full_version": full_version, "major": major, "minor": minor, "patch": patch, "rc": rc}
    libraries = {"cuda": cuda(), "cudnn": cudnn(), "hip": hip, "nccl": nccl(), "cuda_archs": cuda_archs()}
    for name, value in {**release, **libraries, "torch": torch.__version__}.items():
        print(f"{name}: {value}")


__getattr__ = _resolver(__name__)
