"""Reductions, statistics, searching and sorting."""

from .extremes import *
from .histograms import *
from .ordering import *
from .quantiles import *
from .reduce import *
from .scans import *
from .search import *
from .variance import *
