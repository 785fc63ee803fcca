"""Running a program once for each batch of a `QueueDataset` or `InMemoryDataset`."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .._ir.scope import Scope, global_scope
from .._ir.variable import Variable

__all__ = ["FetchHandler"]


class FetchHandler:
    """Is shown the values of persistable variables every `period_secs`, while a dataset is run."""

    def __init__(self, var_dict: Mapping[str, Variable] | None = None, period_secs: float = 60) -> None:
        if var_dict is None:
            raise AssertionError("FetchHandler needs var_dict, the variables to show by their keys.")
        self.var_dict, self.period_secs = var_dict, period_secs

    def handler(self, res_dict: Mapping[str, np.ndarray | None]) -> None:
        """Print the first row of each value. Subclasses do their own work here."""
        for key, value in res_dict.items():
            if value is not None:
                print(f"{key}[0]: {value[0]} ")


def _shown(label: str, value: Any) -> str:
    numbers = [f"{one:g}" if isinstance(one, float) else str(one) for one in np.array(value).ravel().tolist()]
    return f"{label}[{len(numbers)}]:[{' '.join(numbers)}]"


class DatasetRuns:
    """The Executor's methods for datasets."""

    run: Callable[..., list[Any]]

    def train_from_dataset(
        self,
        program: Any = None,
        dataset: Any = None,
        scope: Scope | None = None,
        thread: int = 0,
        debug: bool = False,
        fetch_list: Sequence[Variable] | None = None,
        fetch_info: Sequence[str] | None = None,
        print_period: int = 100,
        fetch_handler: FetchHandler | None = None,
    ) -> None:
        """Run the program on each batch, and print `fetch_list` under the labels `fetch_info` every `print_period`.

        Paddle's threads each take some files and update the weights without locks. Here the batches run in order.
        """
        if dataset is None:
            raise RuntimeError("A dataset is needed: make a QueueDataset or an InMemoryDataset.")
        fetched, labels, scope = list(fetch_list or ()), list(fetch_info or ()), scope or global_scope()
        if len(fetched) != len(labels):
            raise AssertionError(f"fetch_info has {len(labels)} labels for the {len(fetched)} variables of fetch_list.")
        handled_at = time.monotonic()
        for number, feed in enumerate(dataset._feeds(), 1):
            prints = fetched and number % print_period == 0
            values = self.run(program, feed, fetched if prints else [], scope=scope, return_numpy=False)
            if prints:
                print(f"time: [{time.strftime('%Y-%m-%d %H:%M:%S')}], batch: [{number}], ", end="")
                print(", ".join(map(_shown, labels, values)), flush=True)
            if fetch_handler is not None and time.monotonic() - handled_at >= fetch_handler.period_secs:
                held = {key: scope.find_var(variable.name) for key, variable in fetch_handler.var_dict.items()}
                fetch_handler.handler({key: np.array(one.get_tensor()) if one else None for key, one in held.items()})
                handled_at = time.monotonic()

    # They differ only in what is sent to a parameter server: any update in the program runs in both.
    infer_from_dataset = train_from_dataset
