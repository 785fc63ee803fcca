"""Training in several processes, on `torch.distributed`."""

from .._alias.namespaces import resolver as _resolver
from ._data_parallel import DataParallel
from ._environment import ParallelEnv, get_rank, get_world_size
from ._groups import *
from ._spawn import spawn
from .auto_parallel import *
from .checkpoint import *
from .communication import *
from .communication import stream
from .fleet._topology import ParallelMode
from .fleet.dataset import InMemoryDataset, QueueDataset

__getattr__ = _resolver(__name__)
