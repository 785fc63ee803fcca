"""The parameters, buffers and sublayers of a Layer: registering them, finding them and walking them."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from ..._core.parameter import EagerParamBase
from ..._core.positions import ordered_before
from ..._core.tensor import Tensor
from ..._ir.variable import Parameter, Variable

if TYPE_CHECKING:
    from typing_extensions import Self

PARAMETER_TYPES = (EagerParamBase, Parameter)


def dotted(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name


class Members:
    """Three ordered tables. Packages edit them directly, so nothing is cached beside them."""

    _parameters: OrderedDict[str, Any]
    _buffers: OrderedDict[str, Any]
    _sub_layers: OrderedDict[str, Any]
    _non_persistable_buffer_names_set: set[str]

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    @property
    def _modules(self) -> OrderedDict[str, Any]:
        return self._sub_layers

    @property
    def _non_persistent_buffers_set(self) -> set[str]:
        return self._non_persistable_buffer_names_set

    def _check_new_name(self, name: str, kind: str, table_name: str, error: type[Exception]) -> None:
        if table_name not in vars(self):
            raise error("super().__init__() should be called first")
        if not isinstance(name, str):
            raise TypeError(f"The name of a {kind} must be a string, but received {type(name).__name__}.")
        if not name or "." in name:
            raise KeyError(f"The name of a {kind} cannot be empty or contain '.', but received {name!r}.")
        if hasattr(self, name) and name not in vars(self)[table_name]:
            raise KeyError(f"The attribute {name!r} already exists, and is not a {kind}.")

    def add_parameter(self, name: str, parameter: Any) -> Any:
        """Register a parameter, or None, under `name`, and return it."""
        self._check_new_name(name, "parameter", "_parameters", RuntimeError)
        if parameter is not None and not isinstance(parameter, PARAMETER_TYPES):
            raise TypeError(f"{name!r} must be a Parameter or None, but received {type(parameter).__name__}.")
        self._parameters[name] = parameter
        return parameter

    def register_parameter(self, name: str, param: Any) -> None:
        """Register a parameter, or None, under `name`."""
        self.add_parameter(name, param)

    def register_buffer(self, name: str, tensor: Any, persistable: bool = True, *, persistent: bool = True) -> None:
        """Register a tensor that is not trained. A persistable one is part of the state dict."""
        self._check_new_name(name, "buffer", "_buffers", ValueError)
        if isinstance(tensor, EagerParamBase) or not isinstance(tensor, (Tensor, Variable, type(None))):
            raise TypeError(f"The buffer {name!r} must be a Tensor or None, but received {type(tensor).__name__}.")
        self._buffers[name] = tensor
        if persistable and persistent:
            self._non_persistable_buffer_names_set.discard(name)
        else:
            self._non_persistable_buffer_names_set.add(name)

    def add_sublayer(self, name: str, sublayer: Any) -> Any:
        """Register a layer, or None, under `name`, and return it."""
        if sublayer is not None and not isinstance(sublayer, Members):
            raise AssertionError(f"The sublayer {name!r} must be a Layer, but received {type(sublayer).__name__}.")
        self._sub_layers[name] = sublayer
        return sublayer

    def add_module(self, name: str, module: Any) -> None:
        """Register a layer, or None, under `name`."""
        self.add_sublayer(name, module)

    register_module = add_module

    def named_children(self) -> Iterator[tuple[str, Any]]:
        """Each direct sublayer once, with its name."""
        seen = set()
        for name, layer in self._sub_layers.items():
            if layer is not None and id(layer) not in seen:
                seen.add(id(layer))
                yield name, layer

    def children(self) -> Iterator[Any]:
        """Each direct sublayer once."""
        return (layer for _, layer in self.named_children())

    @ordered_before("2.1", "self prefix include_sublayers include_self layers_set")
    def named_sublayers(
        self,
        prefix: str = "",
        include_self: bool = False,
        layers_set: set[Any] | None = None,
        remove_duplicate: bool = True,
        *,
        include_sublayers: bool = True,
    ) -> Iterator[tuple[str, Any]]:
        """The layers below this one at any depth, parents first, with their dotted names."""
        seen = set() if layers_set is None else layers_set
        if include_self and self not in seen:
            if remove_duplicate:
                seen.add(self)
            yield prefix, self
        for name, layer in self._sub_layers.items() if include_sublayers else ():  # Until 2.0: none, if False.
            if layer is not None:
                yield from layer.named_sublayers(
                    prefix=dotted(prefix, name), include_self=True, layers_set=seen, remove_duplicate=remove_duplicate
                )

    @ordered_before("2.1", "self include_sublayers")
    def sublayers(self, include_self: bool = False, *, include_sublayers: bool = True) -> list[Any]:
        """The layers below this one at any depth, parents first."""
        if not include_sublayers:
            return [self] * include_self
        return [layer for _, layer in self.named_sublayers(include_self=include_self)]

    def named_modules(
        self, memo: set[Any] | None = None, prefix: str = "", remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Any]]:
        """This layer and all below it, with their dotted names."""
        return self.named_sublayers(prefix, include_self=True, layers_set=memo, remove_duplicate=remove_duplicate)

    def modules(self) -> Iterator[Any]:
        """This layer and all below it."""
        return (layer for _, layer in self.named_modules())

    def _named_tensors(self, table: str, prefix: str, deep: bool, remove_duplicate: bool) -> Iterator[tuple[str, Any]]:
        seen = set()
        below = self.named_sublayers(prefix=prefix, include_self=True, remove_duplicate=remove_duplicate)
        for path, layer in below if deep else [(prefix, self)]:
            for name, tensor in getattr(layer, table).items():
                if tensor is not None and id(tensor) not in seen:
                    if remove_duplicate:
                        seen.add(id(tensor))
                    yield dotted(path, name), tensor

    def named_parameters(
        self, prefix: str = "", include_sublayers: bool = True, remove_duplicate: bool = True, *, recurse: bool = True
    ) -> Iterator[tuple[str, Any]]:
        """Each parameter with its dotted name."""
        return self._named_tensors("_parameters", prefix, include_sublayers and recurse, remove_duplicate)

    def parameters(self, include_sublayers: bool = True, *, recurse: bool = True) -> list[Any]:
        """A list of the parameters, frozen ones too."""
        return [tensor for _, tensor in self.named_parameters(include_sublayers=include_sublayers and recurse)]

    def named_buffers(
        self, prefix: str = "", include_sublayers: bool = True, remove_duplicate: bool = True, *, recurse: bool = True
    ) -> Iterator[tuple[str, Any]]:
        """Each buffer with its dotted name."""
        return self._named_tensors("_buffers", prefix, include_sublayers and recurse, remove_duplicate)

    def buffers(self, include_sublayers: bool = True, *, recurse: bool = True) -> list[Any]:
        """A list of the buffers, persistable or not."""
        return [tensor for _, tensor in self.named_buffers(include_sublayers=include_sublayers and recurse)]

    def apply(self, fn: Callable[[Any], Any]) -> Self:
        """Call `fn` on every sublayer, children first, and then on this layer."""
        for layer in self.children():
            layer.apply(fn)
        fn(self)
        return self

    def get_sublayer(self, target: str) -> Any:
        """The layer at a dotted path. The empty path is this layer."""
        layer = self
        for name in target.split(".") if target else ():
            layer = getattr(layer, name)
            if not isinstance(layer, Members):
                raise AttributeError(f"{name!r} in {target!r} is not a Layer")
        return layer

    def set_sublayer(self, target: str, layer: Any, strict: bool = False) -> None:
        """Put a layer at a dotted path. With `strict`, one must be there already."""
        if not target:
            raise ValueError("The path of a sublayer cannot be empty.")
        if not isinstance(layer, Members):
            raise ValueError(f"The sublayer {target!r} must be a Layer, but received {type(layer).__name__}.")
        path, _, name = target.rpartition(".")
        parent = self.get_sublayer(path)
        if strict or hasattr(parent, name):
            parent.get_sublayer(name)
        setattr(parent, name, layer)

    get_submodule = get_sublayer
    set_submodule = set_sublayer

    def get_parameter(self, target: str) -> Any:
        """The parameter at a dotted path."""
        path, _, name = target.rpartition(".")
        found = getattr(self.get_sublayer(path), name)
        if not isinstance(found, (Tensor, Variable)):
            raise AttributeError(f"{target!r} is not a parameter")
        return found

    def get_buffer(self, target: str) -> Any:
        """The buffer at a dotted path."""
        path, _, name = target.rpartition(".")
        buffers = self.get_sublayer(path)._buffers
        if name not in buffers:
            raise AttributeError(f"{target!r} is not a buffer")
        return buffers[name]
