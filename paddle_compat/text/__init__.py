"""Data sets of text, and the Viterbi decoder."""

from .._alias.namespaces import resolver as _resolver
from .datasets import WMT14, WMT16, Conll05st, Imdb, Imikolov, Movielens, UCIHousing
from .viterbi_decode import ViterbiDecoder, viterbi_decode

__getattr__ = _resolver(__name__)
