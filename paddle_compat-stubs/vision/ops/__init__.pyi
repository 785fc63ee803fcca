# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence
from ..._types import IntLike, FloatLike
from ... import Tensor
from ...nn import Layer as _Layer
from ...nn import Sequential as _Sequential

class ConvNormActivation(_Sequential):
    'A convolution that by default keeps the size, then a normalization and an activation, unless they are None.'
    def __init__(self, in_channels: IntLike, out_channels: IntLike, kernel_size: Any = 3, stride: Any = 1, padding: Any = None, groups: IntLike = 1, norm_layer: Callable[[IntLike], Any] | None = ..., activation_layer: Callable[[], Any] | None = ..., dilation: IntLike = 1, bias: Any = None) -> None: ...
class DeformConv2D(_Layer):
    'A deformable convolution. It is called with the offsets, and for the modulated kind with a mask.'
    def __init__(self, in_channels: IntLike, out_channels: IntLike, kernel_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, deformable_groups: IntLike = 1, groups: IntLike = 1, weight_attr: Any = None, bias_attr: Any = None) -> None: ...
    bias: Any
    def forward(self, x: Tensor, offset: Tensor, mask: Tensor | None = None) -> Tensor: ...
    weight: Any
class PSRoIPool(_Layer):
    '`psroi_pool` as a layer.'
    def __init__(self, output_size: Any, spatial_scale: FloatLike = 1.0) -> None: ...
    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor: ...
    output_size: Any
    spatial_scale: Any
class RoIAlign(_Layer):
    '`roi_align` as a layer.'
    def __init__(self, output_size: Any, spatial_scale: FloatLike = 1.0) -> None: ...
    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor, aligned: _b.bool = True) -> Tensor: ...
class RoIPool(_Layer):
    '`roi_pool` as a layer.'
    def __init__(self, output_size: Any, spatial_scale: FloatLike = 1.0) -> None: ...
    def extra_repr(self) -> _b.str: ...
    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor: ...
def box_coder(prior_box: Tensor, prior_box_var: Tensor | Sequence[FloatLike] | None, target_box: Tensor, code_type: _b.str = 'encode_center_size', box_normalized: _b.bool = True, axis: IntLike = 0, name: _b.str | None = None, *, dim: IntLike = 0) -> Tensor: 'Write each target as a shift and a scale of each prior, or turn such codes back into boxes.'
def decode_jpeg(x: Tensor, mode: _b.str = 'unchanged', name: _b.str | None = None) -> Tensor: "The bytes of a JPEG file as a uint8 image `[C, H, W]`. `mode` is 'unchanged', 'gray' or 'rgb'."
def deform_conv2d(x: Tensor, offset: Tensor, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] = 0, dilation: IntLike | Sequence[IntLike] = 1, deformable_groups: IntLike = 1, groups: IntLike = 1, mask: Tensor | None = None, name: _b.str | None = None) -> Tensor: 'Convolve with each tap moved by its (y, x) in `offset`, and scaled by `mask` if there is one.'
def distribute_fpn_proposals(fpn_rois: Tensor, min_level: IntLike, max_level: IntLike, refer_level: IntLike, refer_scale: IntLike, pixel_offset: _b.bool = False, rois_num: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[_b.list[Tensor], Tensor, _b.list[Tensor] | Any]: "Share boxes among pyramid levels by size. Gives each level's boxes, the order that undoes it, and the counts."
def generate_proposals(scores: Tensor, bbox_deltas: Tensor, img_size: Tensor, anchors: Tensor, variances: Tensor, pre_nms_top_n: IntLike = 6000, post_nms_top_n: IntLike = 1000, nms_thresh: FloatLike = 0.5, min_size: FloatLike = 0.1, eta: FloatLike = 1.0, pixel_offset: _b.bool = False, return_rois_num: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor, Tensor | Any]: "Move the best anchors, clip them and suppress overlaps. Gives boxes, scores and each image's count."
def matrix_nms(bboxes: Tensor, scores: Tensor, score_threshold: FloatLike, post_threshold: FloatLike, nms_top_k: IntLike, keep_top_k: IntLike, use_gaussian: _b.bool = False, gaussian_sigma: FloatLike = 2.0, background_label: IntLike = 0, normalized: _b.bool = True, return_index: _b.bool = False, return_rois_num: _b.bool = True, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor | Any, Tensor | Any]: "Lower the scores of overlapped boxes. Gives rows `(label, score, *box)`, each image's count, and positions."
def nms(boxes: Tensor, iou_threshold: FloatLike = 0.3, scores: Tensor | None = None, category_idxs: Tensor | None = None, categories: Sequence[IntLike] | None = None, top_k: IntLike | None = None) -> Tensor: 'The positions of the boxes that no better one overlaps too much, the best first. As in Paddle, categories count only with `scores`, and `top_k` only with categories.'
def prior_box(input: Tensor, image: Tensor, min_sizes: Sequence[FloatLike], max_sizes: Sequence[FloatLike] | None = None, aspect_ratios: Sequence[FloatLike] = ..., variance: Sequence[FloatLike] = ..., flip: _b.bool = False, clip: _b.bool = False, steps: Sequence[FloatLike] = ..., offset: FloatLike = 0.5, min_max_aspect_ratios_order: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor]: "SSD's boxes around each cell of `input`, in shares of the image, and their variances: `[H, W, boxes, 4]`."
def psroi_pool(x: Tensor, boxes: Tensor, boxes_num: Tensor | None, output_size: IntLike | Sequence[IntLike], spatial_scale: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: 'The mean in each bin of each box, where each bin reads channels of its own.'
def read_file(filename: _b.str, name: _b.str | None = None) -> Tensor: "A file's bytes, as a uint8 Tensor on the CPU."
def roi_align(x: Tensor, boxes: Tensor, boxes_num: Tensor | None, output_size: IntLike | Sequence[IntLike], spatial_scale: FloatLike = 1.0, sampling_ratio: IntLike = -1, aligned: _b.bool = True, name: _b.str | None = None) -> Tensor: 'The mean of bilinear samples in each bin of each box.'
def roi_pool(x: Tensor, boxes: Tensor, boxes_num: Tensor | None, output_size: IntLike | Sequence[IntLike], spatial_scale: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: 'The largest value in each bin of each box, whose corners are rounded to pixels. An empty bin gives zero.'
def yolo_box(x: Tensor, img_size: Tensor, anchors: Sequence[IntLike], class_num: IntLike, conf_thresh: FloatLike, downsample_ratio: IntLike, clip_bbox: _b.bool = True, name: _b.str | None = None, scale_x_y: FloatLike = 1.0, iou_aware: _b.bool = False, iou_aware_factor: FloatLike = 0.5) -> _b.tuple[Tensor, Tensor]: 'Boxes in pixels of each image and their scores for each class. Both are zero below `conf_thresh`.'
def yolo_loss(x: Tensor, gt_box: Tensor, gt_label: Tensor, anchors: Sequence[IntLike], anchor_mask: Sequence[IntLike], class_num: IntLike, ignore_thresh: FloatLike, downsample_ratio: IntLike, gt_score: Tensor | None = None, use_label_smooth: _b.bool = True, name: _b.str | None = None, scale_x_y: FloatLike = 1.0) -> Tensor: "Each image's loss for position, objectness and class. True boxes are (x, y, w, h) in shares of the image."
