# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b

from ...sparse import abs as abs
from ...sparse import add as add
from ...sparse import addmm as addmm
from ...sparse import asin as asin
from ...sparse import asinh as asinh
from ...sparse import atan as atan
from ...sparse import atanh as atanh
from ...sparse import cast as cast
from ...sparse import coalesce as coalesce
from ...sparse import deg2rad as deg2rad
from ...sparse import divide as divide
from ...sparse import expm1 as expm1
from ...sparse import is_same_shape as is_same_shape
from ...sparse import isnan as isnan
from ...sparse import log1p as log1p
from ...sparse import mask_as as mask_as
from ...sparse import masked_matmul as masked_matmul
from ...sparse import matmul as matmul
from ...sparse import multiply as multiply
from ...sparse import mv as mv
from ...sparse import neg as neg
from ...sparse import pca_lowrank as pca_lowrank
from ...sparse import pow as pow
from ...sparse import rad2deg as rad2deg
from ...sparse import reshape as reshape
from ...sparse import sin as sin
from ...sparse import sinh as sinh
from ...sparse import slice as slice
from ...sparse import sparse_coo_tensor as sparse_coo_tensor
from ...sparse import sparse_csr_tensor as sparse_csr_tensor
from ...sparse import sqrt as sqrt
from ...sparse import square as square
from ...sparse import subtract as subtract
from ...sparse import sum as sum
from ...sparse import tan as tan
from ...sparse import tanh as tanh
from ...sparse import transpose as transpose
