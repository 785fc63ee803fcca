"""The constants that operators remember must not tie later calls to the torch mode that they were made in."""

import torch

from paddle_compat._core.tensor import wrap


def slope(factor):
    x = torch.ones(1, requires_grad=True)
    (wrap(x) * factor)._t.backward()
    return x.grad.item()


def test_after_inference_mode():
    with torch.inference_mode():
        wrap(torch.ones(1)) * 17.25
    assert slope(17.25) == 17.25


def test_in_and_after_a_function_transform():
    for _ in range(2):
        assert torch.func.grad(lambda x: (wrap(x) * 18.25)._t)(torch.ones(())).item() == 18.25
    assert slope(18.25) == 18.25


def test_on_another_device():
    assert (19.25 / wrap(torch.ones(2, device="meta")))._t.is_meta
    assert slope(19.25) == 19.25
