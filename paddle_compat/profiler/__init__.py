"""Times the steps of a loop, and traces its kernels with torch's profiler."""

from .._alias.namespaces import resolver as _resolver
from ._profiler import Profiler, ProfilerTarget, export_chrome_tracing, export_protobuf
from ._schedule import ProfilerState, make_scheduler
from ._tables import SortedKeys, SummaryView
from .utils import RecordEvent, TracerEventType, load_profiler_result

__getattr__ = _resolver(__name__)
