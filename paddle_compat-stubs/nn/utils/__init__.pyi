# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Iterable
from ..._types import IntLike, FloatLike
from ... import Tensor
from ...nn import Layer as _Layer

class SpectralNorm:
    'Computes the weight from `name_orig`, and the estimates `name_u` and `name_v` of its singular vectors.'
    def __call__(self, layer: _Layer, inputs: Any) -> None: ...
    def __init__(self, name: _b.str, n_power_iterations: IntLike, dim: IntLike, eps: FloatLike) -> None: ...
    def compute_weight(self, layer: _Layer) -> Any: ...
    dim: Any
    eps: Any
    @classmethod
    def key_in(cls, layer: _Layer, name: _b.str) -> _b.int | Any: "The id of the layer's hook of this class for the weight `name`, if it has one."
    n_power_iterations: Any
    name: Any
class WeightNorm:
    'Computes the weight from its direction `name_v` and its lengths `name_g`.'
    def __call__(self, layer: _Layer, inputs: Any) -> None: ...
    def __init__(self, name: _b.str, dim: IntLike | None) -> None: ...
    def compute_weight(self, layer: _Layer) -> Any: ...
    dim: Any
    @classmethod
    def key_in(cls, layer: _Layer, name: _b.str) -> _b.int | Any: "The id of the layer's hook of this class for the weight `name`, if it has one."
    name: Any
def clip_grad_norm_(parameters: Tensor | Iterable[Tensor], max_norm: FloatLike, norm_type: FloatLike = 2.0, error_if_nonfinite: _b.bool = False) -> Tensor: 'Scale all gradients down together to a norm of at most `max_norm`, and return the norm they had.'
def clip_grad_value_(parameters: Tensor | Iterable[Tensor], clip_value: FloatLike) -> None: 'Keep each element of each gradient between `-clip_value` and `clip_value`.'
def parameters_to_vector(parameters: Iterable[Tensor], name: _b.str | None = None) -> Tensor: 'A flat copy of the values. It is a new trainable leaf: no gradient flows back to the parameters.'
from ...nn import remove_weight_norm as remove_weight_norm
from ...nn import spectral_norm as spectral_norm
def vector_to_parameters(vec: Tensor, parameters: Iterable[Tensor], name: _b.str | None = None) -> None: 'Give each parameter new memory that holds the next piece of a flat vector.'
from ...nn import weight_norm as weight_norm
spectral_norm_hook: Any
transform_parameters: Any
weight_norm_hook: Any
