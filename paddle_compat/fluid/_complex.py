"""Paddle 1.8's module `paddle.complex`. From 2.2 on, that name is a function."""

from .._core import era as _era
from ..base._complex import on_pairs as _on_pairs
from ..tensor import complex as _function
from . import layers as _layers

elementwise_add = _on_pairs(_layers.elementwise_add)
elementwise_div = _on_pairs(_layers.elementwise_div)
elementwise_mul = _on_pairs(_layers.elementwise_mul)
elementwise_sub = _on_pairs(_layers.elementwise_sub)
kron = _on_pairs(_layers.kron)
matmul = _on_pairs(_layers.matmul)
reshape = _on_pairs(_layers.reshape)
sum = _on_pairs(_layers.reduce_sum)
trace = _on_pairs(_layers.trace)
transpose = _on_pairs(_layers.transpose)

if _era.COMPLEX_IS_A_PAIR:  # `paddle.complex.matmul` needs no import of its own.
    vars(_function).update({name: value for name, value in globals().items() if name[0] != "_"})
