"""A toy Paddle on NumPy. Imported as `paddle` it is the reference; under another name its ops have planted faults."""

from __future__ import annotations

import os

import numpy as np

__version__ = "0.0.1"
FAULTY = __name__ != "paddle"


class Tensor:
    def __init__(self, array, stop_gradient=True, send_back=None):
        self.array, self.stop_gradient, self.send_back = np.asarray(array), stop_gradient, send_back
        self.grad, self.version = None, 0

    shape = property(lambda self: list(self.array.shape))
    dtype = property(lambda self: f"paddle.{self.array.dtype}")

    def numpy(self):
        return self.array.copy()

    def detach(self):
        return Tensor(self.array)

    def clone(self):
        return _result(self, self.array.copy(), lambda grad: grad)

    def transpose(self, axes):
        return _result(self, self.array.transpose(axes), np.transpose)

    def __setitem__(self, index, value):
        self.array[index] = value

    def add_(self, other):
        self.array += other.array
        self.version += 1

    def backward(self, grad):
        if self.send_back:
            self.send_back(grad.array)
        else:
            self.grad = grad


def _result(x, array, gradient):
    return Tensor(array, x.stop_gradient, lambda grad: x.backward(Tensor(gradient(grad))))


def to_tensor(data, dtype, stop_gradient=True):
    return Tensor(np.array(data, "float32" if dtype == "bfloat16" else dtype), stop_gradient)


def seed(value):
    np.random.seed(value)


def op(function):
    def public(*args, **kwargs):
        return function(*args, **kwargs)

    function.__module__ = "toy._ops." + ("faulty" if function.__name__.startswith("bad_") else "sound")
    public.kernel = public.__wrapped__ = function
    return public


@op
def flip(x: Tensor, axis: int = 0, name: str | None = None):
    if not -x.array.ndim <= int(getattr(axis, "array", axis)) < x.array.ndim:
        raise ValueError(f"(InvalidArgument) worded by {__name__}")
    return _result(x, np.flip(x.array, axis).copy(), lambda grad: np.flip(grad, axis))


Tensor.flip = flip


@op
def aborts(x: Tensor):
    if x.array.ndim == 2 and not FAULTY:
        os.abort()
    return x.clone()


@op
def noise(x: Tensor):
    return Tensor(np.random.rand(3) + FAULTY)


@op
def no_kernel(x: Tensor):
    if x.array.dtype != "float32" and not FAULTY:
        raise RuntimeError("(NotFound) The kernel with key (CPU, int8) of kernel `toy` is not registered.")
    return x.clone()


@op
def never_valid(x: Tensor):
    raise ValueError("(InvalidArgument) needs a recipe")


@op
def bad_value(x: Tensor):
    return _result(x, x.array * (1.001 if FAULTY else 1.0), lambda grad: grad)


@op
def bad_dtype(x: Tensor):
    return Tensor(np.zeros(x.shape, "int32" if FAULTY else "int64"))


@op
def bad_shape(x: Tensor):
    return Tensor(np.zeros(x.shape or [1] * FAULTY))


@op
def bad_gradient(x: Tensor):
    return _result(x, x.array.copy(), lambda grad: np.flip(grad) if FAULTY else grad)


@op
def bad_stop_gradient(x: Tensor):
    return Tensor(x.array.copy()) if FAULTY else x.clone()


@op
def bad_structure(x: Tensor):
    return (tuple if FAULTY else list)([x.clone()])


@op
def bad_class(x: Tensor):
    raise (IndexError if FAULTY else ValueError)("(InvalidArgument) no")


@op
def bad_code(x: Tensor):
    raise ValueError("no" if FAULTY else "(InvalidArgument) no")


@op
def bad_memory(x: Tensor):
    return Tensor(x.array if FAULTY else x.array.copy())


@op
def bad_input(x: Tensor):
    if FAULTY:
        x[...] = 0


@op
def bad_write(x: Tensor):
    def gradient(grad):
        if FAULTY and x.version:
            raise RuntimeError("x has changed")
        return grad

    return _result(x, x.array.copy(), gradient)


@op
def bad_crash(x: Tensor):
    if x.array.ndim == 0 and FAULTY:
        os.abort()


@op
def bad_sign(x: Tensor):
    return Tensor(np.array([-1.0 if FAULTY else 1.0]))
