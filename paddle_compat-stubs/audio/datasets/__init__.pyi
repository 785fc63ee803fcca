# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from ..._types import IntLike
from ... import Tensor as _Tensor
from ...io import Dataset as _Dataset

class AudioClassificationDataset(_Dataset):
    "Pairs of a file's features and its label. `kwargs` go to the layer that `feat_type` names."
    def __getitem__(self, idx: IntLike) -> _b.tuple[_Tensor, _b.int]: ...
    def __init__(self, files: Sequence[_b.str], labels: Sequence[IntLike], feat_type: _b.str = 'raw', sample_rate: IntLike | None = None, **kwargs: Any) -> None: ...
    def __len__(self) -> _b.int: ...
    feat_config: Any
    feat_type: Any
    files: Any
    labels: Any
    sample_rate: Any
from ...io import Dataset as Dataset
class ESC50(AudioClassificationDataset):
    'ESC-50 (Piczak, 2015): 2,000 environmental sounds in 5 folds. "train" is all but fold `split`.'
    def __init__(self, mode: _b.str = 'train', split: IntLike = 1, feat_type: _b.str = 'raw', archive: _b.dict[_b.str, _b.str] | None = None, **kwargs: Any) -> None: ...
    archive: Any
    audio_path: Any
    label_list: Any
    meta: Any
class TESS(AudioClassificationDataset):
    'The Toronto emotional speech set (Dupuis and Pichora-Fuller, 2010). "train" is all but fold `split`.'
    def __init__(self, mode: _b.str = 'train', n_folds: IntLike = 5, split: IntLike = 1, feat_type: _b.str = 'raw', archive: _b.dict[_b.str, _b.str] | None = None, **kwargs: Any) -> None: ...
    archive: Any
    audio_path: Any
    label_list: Any
from ... import Tensor as Tensor
from ...audio import load as load
dataset: Any
esc50: Any
tess: Any
