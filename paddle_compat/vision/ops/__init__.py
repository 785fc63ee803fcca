"""Ops and layers of object detectors."""

from ..._alias.namespaces import resolver as _resolver
from ..._core.positions import inserted as _inserted
from ..._dispatch.refusals import guard as _guard
from ..._ops.detection import (
    box_coder,
    deform_conv2d,
    distribute_fpn_proposals,
    generate_proposals,
    matrix_nms,
    nms,
    prior_box,
    psroi_pool,
    roi_align,
    roi_pool,
    yolo_box,
    yolo_loss,
)
from ._files import *
from ._layers import *

_guard(globals())
deform_conv2d = _inserted(deformable_groups="2.1")(deform_conv2d)

__getattr__ = _resolver(__name__)
