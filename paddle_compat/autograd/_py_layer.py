"""`PyLayer`: an op whose forward and backward passes are written in Python."""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from .. import _ir
from .._core import errors, inplace, mode, nested, place
from .._core.tensor import Tensor, describe, wrap
from .._ir.variable import holds_variable
from . import _saved_tensors


class PyLayerContext:
    """Carries values from `forward` to `backward`. Any attribute may be set on it."""

    container: tuple[Any, ...] | None = None
    not_inplace_tensors: tuple[Tensor, ...] = ()
    non_differentiable: tuple[Tensor, ...] = ()
    materialize_grads = True
    grad_in_dtype_consistent = True

    def save_for_backward(self, *tensors: Tensor) -> None:
        """Keep tensors for `saved_tensor`. A later call replaces them."""
        self.container = tensors

    def saved_tensor(self) -> Any:
        """The tuple that was given to `save_for_backward`."""
        return self.container

    def mark_not_inplace(self, *args: Tensor) -> None:
        """Say that `forward` returns these inputs unchanged, so that each result is a new tensor."""
        self.not_inplace_tensors = args

    def mark_non_differentiable(self, *args: Tensor) -> None:
        """Say that these outputs pass no gradient."""
        self.non_differentiable = args

    def set_materialize_grads(self, value: bool) -> None:
        """Choose whether `backward` gets zeros or None for an output that no gradient reached."""
        self.materialize_grads = value

    def set_grad_in_dtype_consistent(self, flag: bool) -> None:
        """Choose whether a gradient from another PyLayer is cast to the dtype of the output that it is for."""
        self.grad_in_dtype_consistent = flag


class PyLayer(PyLayerContext):
    """Subclass this, define the static methods `forward` and `backward`, and call `apply`."""

    @staticmethod
    def forward(ctx: PyLayerContext, *args: Any, **kwargs: Any) -> Any:
        """Compute the outputs. No gradients are recorded meanwhile."""
        raise NotImplementedError("A PyLayer must define forward.")

    @staticmethod
    def backward(ctx: PyLayerContext, *args: Any) -> Any:
        """From one gradient per output tensor, compute one per argument that is a tensor or a list of them."""
        raise NotImplementedError("A PyLayer must define backward.")

    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any:
        """Run `forward`, and record `backward` as its gradient."""
        if (tracer := mode.current.tracer) is not None:  # A saved model has only the forward pass.
            return tracer.convert(cls.forward)(PyLayerContext(), *args, **kwargs)
        if holds_variable((args, kwargs)):
            return _ir.record.record("pylayer", cls.apply, args, kwargs)
        call = _Call(cls, [*args, *kwargs.values()])
        with torch.no_grad():
            result = cls.forward(call.context, *args, **kwargs)
        return call.attach(result)


class _Input(NamedTuple):
    """What the backward pass must know of an input. The tensor itself would keep its memory alive."""

    shape: torch.Size
    device: torch.device
    stop_gradient: bool
    requires_grad: bool
    leaf: weakref.ref[Tensor] | None
    # The call that made this tensor, if that takes its gradients uncast, and which of its outputs this is.
    maker: tuple[_Call, int] | None

    @classmethod
    def of(cls, tensor: Tensor) -> _Input:
        value = tensor._t
        maker = getattr(value.grad_fn, "call", None)
        origin = None
        if isinstance(maker, _Call) and not maker.context.grad_in_dtype_consistent:
            origin = maker, torch.autograd.graph.get_gradient_edge(value).output_nr
        leaf = weakref.ref(tensor) if value.is_leaf else None
        return cls(value.shape, value.device, tensor.stop_gradient, value.requires_grad, leaf, origin)


class _Saved:
    """Stands for a saved tensor, whose memory torch holds and frees with the graph."""

    def __init__(self, tensor: Tensor) -> None:
        self._original = None if _saved_tensors.are_hooked() else weakref.ref(tensor)

    def restore(self, value: torch.Tensor) -> Tensor:
        # Scripts read attributes of the parameters that they saved.
        original = self._original() if self._original else None
        return wrap(value) if original is None else original


def _tensors_in(argument: Any) -> list[Tensor]:
    items = argument if isinstance(argument, (list, tuple)) else [argument]
    return [item for item in items if isinstance(item, Tensor)]


def _is_stand_in(new: torch.Tensor, old: torch.Tensor) -> bool:
    return new is not old and new.requires_grad and not new.is_leaf and new.shape == old.shape


def _is_among(tensor: Tensor, tensors: Any) -> bool:
    return any(tensor is other for other in nested.find(Tensor, tensors))


class _Call:
    """One use of a PyLayer, from its inputs to their gradients."""

    def __init__(self, layer: type[PyLayer], arguments: list[Any]) -> None:
        self.layer, self.context = layer, PyLayerContext()
        groups = [group for group in map(_tensors_in, arguments) if group]
        self.inputs = [[_Input.of(tensor) for tensor in group] for group in groups]
        # torch casts each gradient to its tensor's dtype. By output: the cast gradient, and the one to use instead.
        self._uncast: dict[int, tuple[torch.Tensor, torch.Tensor]] = {}
        # Taken now, because forward may rebind an input in place.
        self._sources = [(tensor, tensor._t) for group in groups for tensor in group]

    def attach(self, result: Any) -> Any:
        """The result of `forward`, with its tensors in the graph."""
        sources, self._sources, context = self._sources, [], self.context
        outputs = list(nested.find(Tensor, result))
        if not outputs:
            raise errors.invalid_argument(f"{self.layer.__name__}.forward must return at least one Tensor.")
        if not torch.is_grad_enabled() or not any(value.requires_grad for _, value in sources):
            return result
        given = [tensor for tensor, _ in sources]
        # A view that forward wrote to has a stand-in now.
        sources = [(one, one._t if _is_stand_in(one._t, value) else value) for one, value in sources]
        in_place = [out for out in outputs if _is_among(out, given) and not _is_among(out, context.not_inplace_tensors)]
        for output in in_place:
            inplace.check_writable(output)
        self.zeros = [(output._t.shape, output._t.dtype, output._t.device) for output in outputs]
        with _saved_tensors.unchecked():
            values = _Node.apply(self, outputs, *(value for _, value in sources))

        attached = []
        for output, value in zip(outputs, values):
            if _is_among(output, in_place):
                output._take_history(value)
                output._version_offset += 1  # torch has counted the writes, if there were any.
                attached.append(output)
            else:  # A new object: the context may hold the old one, and would then keep its own graph alive.
                attached.append(wrap(value))
                vars(attached[-1]).update({key: item for key, item in vars(output).items() if key[0] != "_"})
            attached[-1]._claims_gradient = not (value.requires_grad or _is_among(output, context.non_differentiable))
        renamed = dict(zip(map(id, outputs), attached))
        self.saved = nested.replace(Tensor, lambda tensor: _Saved(renamed.get(id(tensor), tensor)), context.container)
        context.container, context.not_inplace_tensors, context.non_differentiable = None, (), ()
        remaining = iter(attached)
        return nested.replace(Tensor, lambda _: next(remaining), result)

    def backward(self, saved: Sequence[torch.Tensor], gradients: Sequence[torch.Tensor | None]) -> list[Any]:
        """Run the layer's `backward`, and give one torch gradient per input tensor."""
        context, remaining = self.context, iter(saved)
        context.container = nested.replace(_Saved, lambda one: one.restore(next(remaining)), self.saved)
        given = [self._incoming(output, gradient) for output, gradient in enumerate(gradients)]
        try:
            answer = self.layer.backward(context, *given)
        finally:
            context.container = None
        is_one_answer = not isinstance(answer, (tuple, list)) or (isinstance(answer, list) and len(self.inputs) == 1)
        answers = [answer] if is_one_answer else list(answer)
        if len(answers) > len(self.inputs):
            raise self._refusal(f"gave {len(answers)} gradients for {len(self.inputs)} tensor arguments")
        found = []
        for position, group in enumerate(self.inputs):
            parts = answers[position] if position < len(answers) else None
            parts = [None] * len(group) if parts is None else parts if isinstance(parts, (list, tuple)) else [parts]
            if len(parts) != len(group):
                raise self._refusal(f"gave {len(parts)} gradients for the {len(group)} tensors at position {position}")
            if len(group) == 1 and group[0].stop_gradient and parts[0] is not None:
                raise self._refusal(f"should return None at {position} position, whose stop_gradient is True")
            found += [self._checked(part, source) for part, source in zip(parts, group)]
        return found

    def _incoming(self, output: int, gradient: torch.Tensor | None) -> Tensor | None:
        if gradient is None:
            shape, dtype, device = self.zeros[output]
            return wrap(torch.zeros(shape, dtype=dtype, device=device)) if self.context.materialize_grads else None
        cast, original = self._uncast.pop(output, (gradient, gradient))
        if cast is not gradient:
            raise errors.unimplemented("With set_grad_in_dtype_consistent(False), uncast gradients cannot be summed.")
        # backward may write in place, and torch's gradients are often shared.
        given = wrap(original.clone(memory_format=torch.contiguous_format))
        given._claims_gradient = True
        return given

    def _checked(self, gradient: Any, source: _Input) -> torch.Tensor | None:
        if not (gradient is None or isinstance(gradient, Tensor)):
            raise self._refusal(f"must return Tensors or None, but returned {type(gradient).__name__}")
        if gradient is None or not source.requires_grad:
            return None
        if gradient._t.numel() != source.shape.numel():
            raise self._refusal(f"gave {describe(gradient._t)} for an input of shape {list(source.shape)}")
        leaf = source.leaf() if source.leaf else None
        if leaf is not None and leaf._gradient() is None:
            leaf._grad_stops = gradient.stop_gradient
        value = place.send(gradient._t.reshape(source.shape), source.device)
        return value if source.maker is None else source.maker[0]._announce(source.maker[1], value)

    def _announce(self, output: int, gradient: torch.Tensor) -> torch.Tensor:
        """Note the gradient for one output in its own dtype, and give the one that goes through torch."""
        cast = gradient.to(self.zeros[output][1])
        if cast is not gradient:
            self._uncast[output] = cast, gradient
        return cast

    def _refusal(self, what: str) -> ValueError:
        return errors.invalid_argument(f"{self.layer.__name__}.backward {what}.")


class _Node(torch.autograd.Function):
    """Makes outputs that are already computed depend on the inputs."""

    @staticmethod
    def forward(ctx: Any, call: _Call, outputs: list[Tensor], *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        values = tuple(output._t.detach() for output in outputs)
        value_of, context = dict(zip(map(id, outputs), values)), call.context
        ctx.call = call
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(*(value_of.get(id(one), one._t) for one in nested.find(Tensor, context.container)))
        constants = [value for one, value in zip(outputs, values) if _is_among(one, context.non_differentiable)]
        ctx.mark_non_differentiable(*constants)
        return values

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        return None, None, *ctx.call.backward(ctx.saved_tensors, gradients)
