"""Classic data sets. Each reads the file that it is given, or downloads it into Paddle's cache."""

from ..._alias.namespaces import resolver as _resolver
from .conll05 import Conll05st
from .imdb import Imdb
from .imikolov import Imikolov
from .movielens import Movielens
from .uci_housing import UCIHousing
from .wmt14 import WMT14
from .wmt16 import WMT16

__getattr__ = _resolver(__name__)
