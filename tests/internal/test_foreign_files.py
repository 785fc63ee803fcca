"""Files of other libraries are named as such."""

import pytest
import torch

import paddle


@pytest.mark.parametrize(
    "options",
    [{}, {"_use_new_zipfile_serialization": False}, {"_use_new_zipfile_serialization": False, "pickle_protocol": 4}],
)
def test_a_file_of_torch_is_named(tmp_path, options):
    path = tmp_path / "模型 v2.pdparams"
    torch.save({"weight": torch.ones(2)}, path, **options)
    with pytest.raises(ValueError, match=r"v2\.pdparams.*torch\.save wrote it"):
        paddle.load(str(path))
