# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Iterable
from numpy import ndarray
from .._types import IntLike, FloatLike
from ..io import Dataset as _Dataset
from ..nn import Layer as _Layer

class Conll05st(_Dataset):
    'For each predicate of a sentence, nine arrays as long as the sentence. They are the words, each of the five words around the predicate, the predicate, a mask of those five, and the tags.'
    def __getitem__(self, idx: IntLike) -> _b.tuple[ndarray, ...]: ...
    def __init__(self, data_file: _b.str | None = None, word_dict_file: _b.str | None = None, verb_dict_file: _b.str | None = None, target_dict_file: _b.str | None = None, emb_file: _b.str | None = None, download: _b.bool = True) -> None: ...
    def __len__(self) -> _b.int: ...
    data_file: Any
    emb_file: Any
    def get_dict(self) -> _b.tuple[_b.dict[_b.str, _b.int], _b.dict[_b.str, _b.int], _b.dict[_b.str, _b.int]]: 'The ids of the words, of the predicates and of the tags.'
    def get_embedding(self) -> _b.str: 'The path of the file of word vectors.'
    label_dict: Any
    labels: Any
    predicate_dict: Any
    predicates: Any
    sentences: Any
    word_dict: Any
class Imdb(_Dataset):
    "A review's word ids, and 0 if it is positive or 1 if it is negative. The words of `word_idx` are bytes."
    def __getitem__(self, idx: IntLike) -> _b.tuple[ndarray, ndarray]: ...
    def __init__(self, data_file: _b.str | None = None, mode: _b.str = 'train', cutoff: IntLike = 150, download: _b.bool = True) -> None: ...
    def __len__(self) -> _b.int: ...
    data_file: Any
    docs: Any
    labels: Any
    mode: Any
    word_idx: Any
class Imikolov(_Dataset):
    'Windows of `window_size` word ids ("NGRAM"), or each sentence with its next words ("SEQ"). The words of `word_idx` are bytes, and the marks "<s>", "<e>" and "<unk>" are strings.'
    def __getitem__(self, idx: IntLike) -> _b.tuple[ndarray, ...]: ...
    def __init__(self, data_file: _b.str | None = None, data_type: _b.str = 'NGRAM', window_size: IntLike = -1, mode: _b.str = 'train', min_word_freq: IntLike = 50, download: _b.bool = True) -> None: ...
    def __len__(self) -> _b.int: ...
    data: Any
    data_file: Any
    data_type: Any
    min_word_freq: Any
    mode: Any
    window_size: Any
    def word_count(self, f: Iterable[Any], word_freq: _b.dict[Any, IntLike] | None = None) -> _b.dict[Any, _b.int]: 'How often each word and mark occurs in these lines, added to `word_freq`.'
    word_idx: Any
class Movielens(_Dataset):
    "A user's four fields, a film's three, and the rating as `2 * stars - 5`. As in Paddle, the split seeds NumPy's global generator with `rand_seed`."
    def __getitem__(self, idx: IntLike) -> _b.tuple[ndarray, ...]: ...
    def __init__(self, data_file: _b.str | None = None, mode: _b.str = 'train', test_ratio: FloatLike = 0.1, rand_seed: IntLike = 0, download: _b.bool = True) -> None: ...
    def __len__(self) -> _b.int: ...
    categories_dict: Any
    data: Any
    data_file: Any
    mode: Any
    movie_info: Any
    movie_title_dict: Any
    rand_seed: Any
    test_ratio: Any
    user_info: Any
class UCIHousing(_Dataset):
    '13 features, centred and divided by their range, and the price. The first 80% of the rows are "train".'
    def __getitem__(self, idx: IntLike) -> _b.tuple[ndarray, ...]: ...
    def __init__(self, data_file: _b.str | None = None, mode: _b.str = 'train', download: _b.bool = True) -> None: ...
    def __len__(self) -> _b.int: ...
    data: Any
    data_file: Any
    dtype: Any
    mode: Any
class ViterbiDecoder(_Layer):
    '`viterbi_decode` with fixed transitions.'
    def __init__(self, transitions: Any, include_bos_eos_tag: _b.bool = True, name: _b.str | None = None) -> None: ...
    def forward(self, potentials: Any, lengths: Any) -> Any: ...
    include_bos_eos_tag: Any
    name: Any
    transitions: Any
class WMT14(_Dataset):
    "Pairs of up to 80 ids a side, in the first `dict_size` words of the archive's two dictionaries."
    def __getitem__(self, idx: IntLike) -> _b.tuple[ndarray, ...]: ...
    def __init__(self, data_file: _b.str | None = None, mode: _b.str = 'train', dict_size: IntLike = -1, download: _b.bool = True) -> None: ...
    def __len__(self) -> _b.int: ...
    data: Any
    data_file: Any
    dict_size: Any
    def get_dict(self, reverse: _b.bool = False) -> _b.tuple[_b.dict[Any, Any], _b.dict[Any, Any]]: "The source's and the target's ids by word, or with `reverse` their words by id."
    mode: Any
    src_dict: Any
    src_ids: Any
    trg_dict: Any
    trg_ids: Any
    trg_ids_next: Any
class WMT16(_Dataset):
    'Pairs from `lang` ("en" or "de") into the other language, in the most frequent words of the training set.'
    def __getitem__(self, idx: IntLike) -> _b.tuple[ndarray, ...]: ...
    def __init__(self, data_file: _b.str | None = None, mode: _b.str = 'train', src_dict_size: IntLike = -1, trg_dict_size: IntLike = -1, lang: _b.str = 'en', download: _b.bool = True) -> None: ...
    def __len__(self) -> _b.int: ...
    data: Any
    data_file: Any
    def get_dict(self, lang: _b.str, reverse: _b.bool = False) -> _b.dict[Any, Any]: "One language's ids by word, or with `reverse` its words by id."
    lang: Any
    mode: Any
    src_dict: Any
    src_dict_size: Any
    src_ids: Any
    trg_dict: Any
    trg_dict_size: Any
    trg_ids: Any
    trg_ids_next: Any
viterbi_decode: Any
datasets: Any
