"""Datasets that a shell command turns into lines of slots, for `Executor.train_from_dataset`."""

from ...._alias.namespaces import resolver as _resolver
from ._datasets import DatasetBase, InMemoryDataset, QueueDataset

__all__ = ["DatasetBase", "InMemoryDataset", "QueueDataset"]

__getattr__ = _resolver(__name__)
