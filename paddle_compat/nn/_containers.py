"""Layers that hold other layers, or parameters, as a list or a dict."""

from __future__ import annotations

import operator
from collections.abc import ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import TYPE_CHECKING, Any

from ._layer import Layer
from ._layer.members import PARAMETER_TYPES, Members

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["LayerDict", "LayerList", "ModuleDict", "ModuleList", "ParameterDict", "ParameterList", "Sequential"]


def _key_at(table: Mapping[str, Any], index: Any) -> str:
    """The key of the entry at a position. A string is the key already."""
    if isinstance(index, str):
        return index
    position = operator.index(index)
    if not -len(table) <= position < len(table):
        raise IndexError(f"index {position} is out of range for a container of {len(table)}")
    return list(table)[position]


def _renumber(container: Members, layers: list[Any]) -> None:
    container._sub_layers.clear()
    container._sub_layers.update((str(position), layer) for position, layer in enumerate(layers))


def _pairs(items: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(items, Iterable):
        raise AssertionError(f"Expected a dict or (name, value) pairs, but received {type(items).__name__}")
    if isinstance(items, (Mapping, LayerDict, ParameterDict)):
        return ((key, items[key]) for key in items)
    return ((key, value) for key, value in items)


def _checked_parameter(parameter: Any) -> Any:
    if not isinstance(parameter, PARAMETER_TYPES):
        raise AssertionError(f"Expected a Parameter, but received {type(parameter).__name__}")
    return parameter


class Sequential(Layer):
    """Runs layers one after another. Give it layers, (name, layer) pairs, or one ordered dict."""

    def __init__(self, *layers: Any) -> None:
        super().__init__()
        named: Iterable[Any] = enumerate(layers)
        if len(layers) == 1 and isinstance(layers[0], Mapping):
            named = layers[0].items()
        elif layers and isinstance(layers[0], (list, tuple)):
            named = layers
        for name, layer in named:
            if not isinstance(name, (str, int)):
                raise TypeError("Sequential takes layers or (name, layer) pairs. Unpack a list of layers with *.")
            self.add_sublayer(str(name), layer)

    def forward(self, input: Any) -> Any:
        for layer in self._sub_layers.values():
            input = layer(input)
        return input

    def __getitem__(self, name: Any) -> Any:
        if isinstance(name, slice):
            return type(self)(*list(self._sub_layers.values())[name])
        return self._sub_layers[_key_at(self._sub_layers, name)]

    def __setitem__(self, name: Any, layer: Layer) -> None:
        # As in Paddle, a number is a name here, and not a position.
        if not isinstance(layer, Layer):
            raise AssertionError(f"Sequential holds Layers, but received {type(layer).__name__}")
        setattr(self, str(name), layer)

    def __delitem__(self, name: Any) -> None:
        if str(name) not in self._sub_layers:
            raise AssertionError(f"This Sequential has no layer named {str(name)!r}")
        del self._sub_layers[str(name)]

    def __len__(self) -> int:
        return len(self._sub_layers)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._sub_layers.values())

    def append(self, module: Layer) -> Self:
        """Add a layer at the end."""
        self.add_sublayer(str(len(self)), module)
        return self

    def insert(self, index: int, module: Layer) -> Self:
        """Add a layer before a position. The layers are numbered afresh."""
        if not isinstance(module, Layer):
            raise AssertionError(f"Sequential holds Layers, but received {type(module).__name__}")
        if not -len(self) <= index <= len(self):
            raise IndexError(f"index {index} is out of range for a container of {len(self)}")
        layers = list(self)
        layers.insert(index, module)
        _renumber(self, layers)
        return self

    def extend(self, sequential: Iterable[Layer]) -> Self:
        """Add layers at the end."""
        for layer in list(sequential):
            self.append(layer)
        return self


class LayerList(Layer):
    """A list whose layers are registered as sublayers."""

    def __init__(self, sublayers: Iterable[Any] | None = None) -> None:
        super().__init__()
        for position, layer in enumerate(() if sublayers is None else sublayers):
            self.add_sublayer(str(position), layer)

    def __getitem__(self, idx: Any) -> Any:
        if isinstance(idx, slice):
            return type(self)(list(self._sub_layers.values())[idx])
        if type(idx) is int and str(idx) in self._sub_layers:  # Loops index long lists.
            return self._sub_layers[str(idx)]
        return self._sub_layers[_key_at(self._sub_layers, idx)]

    def __setitem__(self, idx: Any, sublayer: Any) -> None:
        setattr(self, _key_at(self._sub_layers, idx), sublayer)

    def __delitem__(self, idx: Any) -> None:
        layers = list(self._sub_layers.values())
        del layers[idx]
        _renumber(self, layers)

    def __len__(self) -> int:
        return len(self._sub_layers)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._sub_layers.values())

    def __iadd__(self, modules: Iterable[Any]) -> Self:
        return self.extend(modules)

    def __add__(self, other: Iterable[Any]) -> LayerList:
        return LayerList([*self, *other])

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if not name.isdigit()]

    def append(self, sublayer: Any) -> Self:
        """Add a layer at the end."""
        self.add_sublayer(str(len(self)), sublayer)
        return self

    def insert(self, index: int, sublayer: Any) -> None:
        """Add a layer before a position."""
        if not -len(self) <= index <= len(self):
            raise AssertionError(f"index must be in [{-len(self)}, {len(self)}], but received {index}")
        layers = list(self)
        layers.insert(index, sublayer)
        _renumber(self, layers)

    def extend(self, sublayers: Iterable[Any]) -> Self:
        """Add layers at the end."""
        for position, layer in enumerate(list(sublayers), len(self)):
            self.add_sublayer(str(position), layer)
        return self

    def pop(self, key: int | slice) -> Any:
        """Remove the layer at a position, and return it."""
        layer = self[key]
        del self[key]
        return layer


class LayerDict(Layer):
    """An ordered dict whose layers are registered as sublayers."""

    def __init__(self, sublayers: Any = None) -> None:
        super().__init__()
        if sublayers is not None:
            self.update(sublayers)

    def __getitem__(self, key: str) -> Any:
        return self._sub_layers[key]

    def __setitem__(self, key: str, sublayer: Any) -> None:
        self.add_sublayer(key, sublayer)

    def __delitem__(self, key: str) -> None:
        del self._sub_layers[key]

    def __len__(self) -> int:
        return len(self._sub_layers)

    def __iter__(self) -> Iterator[str]:
        return iter(self._sub_layers)

    def __contains__(self, key: object) -> bool:
        return key in self._sub_layers

    def clear(self) -> None:
        """Remove every layer."""
        self._sub_layers.clear()

    def pop(self, key: str) -> Any:
        """Remove a layer, and return it."""
        return self._sub_layers.pop(key)

    def keys(self) -> KeysView[str]:
        """The names."""
        return self._sub_layers.keys()

    def items(self) -> ItemsView[str, Any]:
        """The (name, layer) pairs."""
        return self._sub_layers.items()

    def values(self) -> ValuesView[Any]:
        """The layers."""
        return self._sub_layers.values()

    def update(self, sublayers: Any) -> None:
        """Add or replace layers, from a dict or from (name, layer) pairs."""
        for name, layer in _pairs(sublayers):
            self.add_sublayer(name, layer)


class ParameterList(Layer):
    """A list whose parameters are registered."""

    def __init__(self, parameters: Iterable[Any] | None = None) -> None:
        super().__init__()
        for parameter in () if parameters is None else parameters:
            self.append(_checked_parameter(parameter))

    def __getitem__(self, idx: Any) -> Any:
        is_from_end = isinstance(idx, int) and idx < 0
        return self._parameters[str(idx + len(self) if is_from_end else idx)]

    def __setitem__(self, idx: Any, param: Any) -> None:
        setattr(self, str(idx), _checked_parameter(param))

    def __len__(self) -> int:
        return len(self._parameters)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._parameters.values())

    def append(self, parameter: Any) -> Self:
        """Add a parameter at the end."""
        self.add_parameter(str(len(self)), parameter)
        return self


class ParameterDict(Layer):
    """An ordered dict whose parameters are registered."""

    def __init__(self, parameters: Any = None) -> None:
        super().__init__()
        if parameters is not None:
            self.update(parameters)

    def __getitem__(self, key: str) -> Any:
        return self._parameters[key]

    def __setitem__(self, key: str, param: Any) -> None:
        setattr(self, key, _checked_parameter(param))

    def __len__(self) -> int:
        return len(self._parameters)

    def __iter__(self) -> Iterator[str]:
        return iter(self._parameters)

    def update(self, parameters: Any) -> None:
        """Add or replace parameters, from a dict or from (name, parameter) pairs."""
        for name, parameter in _pairs(parameters):
            self.add_parameter(name, parameter)


ModuleList = LayerList
ModuleDict = LayerDict
