"""The datasets of `paddle.distributed`, with their settings as the public methods that they once were."""

from __future__ import annotations

from .._alias.namespaces import resolver as _resolver
from ..distributed.fleet import dataset as current

__all__ = ["DatasetFactory", "InMemoryDataset", "QueueDataset"]


class DatasetBase(current.DatasetBase):
    """Files, the shell command that makes slots of each, and the variables that the slots fill."""

    set_batch_size = current.DatasetBase._set_batch_size
    set_pipe_command = current.DatasetBase._set_pipe_command
    set_thread = current.DatasetBase._set_thread
    set_use_var = current.DatasetBase._set_use_var

    def set_hdfs_config(self, fs_name: str, fs_ugi: str) -> None:
        """Has no effect: a file on a cluster is refused when it is read."""


class QueueDataset(DatasetBase, current.QueueDataset):
    """Reads its files again for each pass."""


class InMemoryDataset(DatasetBase, current.InMemoryDataset):
    """Holds its samples, so that they can be shuffled."""

    set_parse_content = current.InMemoryDataset._set_parse_content
    set_parse_ins_id = current.InMemoryDataset._set_parse_ins_id
    set_queue_num = current.InMemoryDataset._set_queue_num


class DatasetFactory:
    """Makes datasets by the names of their classes."""

    def create_dataset(self, datafeed_class: str = "QueueDataset") -> DatasetBase:
        """A new "QueueDataset" or "InMemoryDataset"."""
        kinds: dict[str, type[DatasetBase]] = {"QueueDataset": QueueDataset, "InMemoryDataset": InMemoryDataset}
        if datafeed_class not in kinds:
            raise ValueError(f"The dataset must be one of {list(kinds)}, but is {datafeed_class!r}.")
        return kinds[datafeed_class]()


__getattr__ = _resolver(__name__)
