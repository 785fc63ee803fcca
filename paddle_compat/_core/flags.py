"""The flags of Paddle's that change what an op gives. They hold for the whole process."""

from __future__ import annotations

import dataclasses

from . import era, mode


@dataclasses.dataclass(eq=False, repr=False)
class _Flags:
    # Off: a slice or a transpose is a copy. Only the ops that keep the order of the elements still give views.
    use_stride_kernel: bool = era.HAS_STRIDES
    # On: one element of a tensor has the shape [1], as has `numpy()` of a 0-D tensor, and such an index is a number.
    set_to_1d: bool = era.ELEMENTS_HAVE_ONE_AXIS
    retain_grad_for_all_tensor: bool = era.KEEPS_GRADIENTS_OF_NON_LEAVES

    def __setattr__(self, name: str, value: bool) -> None:
        if value != (name == "use_stride_kernel"):
            mode.hooked.add(name)  # Until then, ops do not look here.
        super().__setattr__(name, value)


current = _Flags()
