# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence
from numpy import ndarray
from .._types import IntLike, FloatLike
from .. import Tensor
from ..io import Dataset as _Dataset
from ..nn import Layer as _Layer

class AlexNet(_Layer):
    'Five convolutions and three dense layers. Without classes it gives the feature map.'
    def __init__(self, num_classes: IntLike = 1000) -> None: ...
    def forward(self, inputs: Tensor) -> Tensor: ...
    num_classes: Any
class BaseTransform:
    'Applies `_apply_KEY` to each part of a tuple, as `keys` names them. Parts beyond the keys pass unchanged. What `_get_params` returns is in `self.params` for all parts of one call.'
    def __call__(self, inputs: Any) -> Any: ...
    def __init__(self, keys: Any = None) -> None: ...
    keys: Any
    params: Any
class BrightnessTransform(BaseTransform):
    'Scales the brightness by a factor within `value` of 1.'
    def __init__(self, value: FloatLike | Sequence[FloatLike], keys: Any = None) -> None: ...
    value: Any
class CenterCrop(BaseTransform):
    'Keeps the middle, as a square or of (height, width).'
    def __init__(self, size: Any, keys: Any = None) -> None: ...
    size: Any
class Cifar10(_Dataset):
    'Ten classes. Each item is an image and a 0-D int64 array.'
    def __getitem__(self, idx: IntLike) -> _b.tuple[Any, ndarray]: ...
    def __init__(self, data_file: Any = None, mode: _b.str = 'train', transform: Any = None, download: _b.bool = True, backend: _b.str | None = None) -> None: ...
    def __len__(self) -> _b.int: ...
    data: Any
    data_file: Any
    data_md5: Any
    data_url: Any
    flag: Any
class Cifar100(Cifar10):
    'A hundred classes. Each item is an image and a 0-D int64 array.'
class ColorJitter(BaseTransform):
    'Changes brightness, contrast, saturation and hue, in a random order.'
    def __init__(self, brightness: Any = 0, contrast: Any = 0, saturation: Any = 0, hue: Any = 0, keys: Any = None) -> None: ...
    brightness: Any
    contrast: Any
    hue: Any
    saturation: Any
class Compose:
    'Applies transforms one after another.'
    def __call__(self, data: Any) -> Any: ...
    def __init__(self, transforms: Sequence[Callable[[Any], Any]]) -> None: ...
    transforms: Any
class ContrastTransform(BaseTransform):
    'Scales the contrast by a factor within `value` of 1.'
    def __init__(self, value: FloatLike | Sequence[FloatLike], keys: Any = None) -> None: ...
    value: Any
class DatasetFolder(_Dataset):
    "A folder with a subfolder for each class. Each item is a sample and its class's number."
    def __getitem__(self, index: IntLike) -> _b.tuple[Any, _b.int]: ...
    def __init__(self, root: _b.str, loader: Callable[[_b.str], Any] | None = None, extensions: Sequence[_b.str] | None = None, transform: Any = None, is_valid_file: Any = None) -> None: ...
    def __len__(self) -> _b.int: ...
    class_to_idx: Any
    classes: Any
    dtype: Any
    extensions: Any
    loader: Any
    root: Any
    samples: Any
    targets: Any
    transform: Any
class DenseNet(_Layer):
    'Four dense blocks. `layers` is 121, 161, 169, 201 or 264.'
    def __init__(self, layers: IntLike = 121, bn_size: IntLike = 4, dropout: FloatLike = 0.0, num_classes: IntLike = 1000, with_pool: _b.bool = True) -> None: ...
    batch_norm: Any
    block_config: Any
    conv1_func: Any
    dense_block_func_list: Any
    def forward(self, input: Tensor) -> Tensor: ...
    num_classes: Any
    out: Any
    pool2d_avg: Any
    pool2d_max: Any
    transition_func_list: Any
    with_pool: Any
class FashionMNIST(MNIST):
    'Pictures of clothes, in the format of MNIST.'
    NAME: Any
    TEST_IMAGE_MD5: Any
    TEST_IMAGE_URL: Any
    TEST_LABEL_MD5: Any
    TEST_LABEL_URL: Any
    TRAIN_IMAGE_MD5: Any
    TRAIN_IMAGE_URL: Any
    TRAIN_LABEL_MD5: Any
    TRAIN_LABEL_URL: Any
    URL_PREFIX: Any
class Flowers(_Dataset):
    'Each item is an image and an int64 array of one label, from 1. The archive is unpacked beside itself.'
    def __getitem__(self, idx: IntLike) -> _b.tuple[Any, ndarray]: ...
    def __init__(self, data_file: Any = None, label_file: Any = None, setid_file: Any = None, mode: _b.str = 'train', transform: Any = None, download: _b.bool = True, backend: _b.str | None = None) -> None: ...
    def __len__(self) -> _b.int: ...
    data_path: Any
    indexes: Any
    labels: Any
class GoogLeNet(_Layer):
    'Nine Inception modules. It gives its main output and those of two auxiliary heads.'
    def __init__(self, num_classes: IntLike = 1000, with_pool: _b.bool = True) -> None: ...
    def forward(self, inputs: Tensor) -> _b.tuple[Tensor, Tensor, Tensor]: ...
    num_classes: Any
    with_pool: Any
class Grayscale(BaseTransform):
    'Keeps only the brightness, in one channel or in three equal ones.'
    def __init__(self, num_output_channels: IntLike = 1, keys: Any = None) -> None: ...
    num_output_channels: Any
class HueTransform(BaseTransform):
    'Moves the colours round the colour wheel by up to `value` of a turn.'
    def __init__(self, value: FloatLike | Sequence[FloatLike], keys: Any = None) -> None: ...
    value: Any
class ImageFolder(_Dataset):
    'Every image under a folder, without labels. Each item is a list of one image.'
    def __getitem__(self, index: IntLike) -> _b.list[Any]: ...
    def __init__(self, root: _b.str, loader: Callable[[_b.str], Any] | None = None, extensions: Sequence[_b.str] | None = None, transform: Any = None, is_valid_file: Any = None) -> None: ...
    def __len__(self) -> _b.int: ...
    dtype: Any
    extensions: Any
    loader: Any
    root: Any
    samples: Any
    transform: Any
class InceptionV3(_Layer):
    'Eleven Inception modules, for images of 299 x 299 pixels.'
    def __init__(self, num_classes: IntLike = 1000, with_pool: _b.bool = True) -> None: ...
    avg_pool: Any
    dropout: Any
    fc: Any
    def forward(self, x: Tensor) -> Tensor: ...
    inception_block_list: Any
    inception_stem: Any
    num_classes: Any
    with_pool: Any
class LeNet(_Layer):
    'Two convolutions and three dense layers. Without classes it gives the feature map.'
    def __init__(self, num_classes: IntLike = 10) -> None: ...
    fc: Any
    features: Any
    def forward(self, inputs: Tensor) -> Tensor: ...
    num_classes: Any
class MNIST(_Dataset):
    'Handwritten digits. Each item is an image and an int64 array of one label.'
    NAME: Any
    TEST_IMAGE_MD5: Any
    TEST_IMAGE_URL: Any
    TEST_LABEL_MD5: Any
    TEST_LABEL_URL: Any
    TRAIN_IMAGE_MD5: Any
    TRAIN_IMAGE_URL: Any
    TRAIN_LABEL_MD5: Any
    TRAIN_LABEL_URL: Any
    URL_PREFIX: Any
    def __getitem__(self, idx: IntLike) -> _b.tuple[Any, ndarray]: ...
    def __init__(self, image_path: Any = None, label_path: Any = None, mode: _b.str = 'train', transform: Any = None, download: _b.bool = True, backend: _b.str | None = None) -> None: ...
    def __len__(self) -> _b.int: ...
    image_path: Any
    images: Any
    label_path: Any
    labels: Any
class MobileNetV1(_Layer):
    'Thirteen depthwise separable blocks, `scale` times as wide as the published ones.'
    def __init__(self, scale: FloatLike = 1.0, num_classes: IntLike = 1000, with_pool: _b.bool = True) -> None: ...
    conv1: Any
    dwsl: Any
    fc: Any
    def forward(self, x: Tensor) -> Tensor: ...
    num_classes: Any
    pool2d_avg: Any
    scale: Any
    with_pool: Any
class MobileNetV2(_Layer):
    'Seventeen inverted residual blocks, `scale` times as wide as the published ones.'
    def __init__(self, scale: FloatLike = 1.0, num_classes: IntLike = 1000, with_pool: _b.bool = True) -> None: ...
    classifier: Any
    features: Any
    def forward(self, x: Tensor) -> Tensor: ...
    last_channel: Any
    num_classes: Any
    pool2d_avg: Any
    with_pool: Any
class MobileNetV3Large(_Layer):
    'The MobileNet V3 of fifteen blocks.'
    def __init__(self, scale: FloatLike = 1.0, num_classes: IntLike = 1000, with_pool: _b.bool = True) -> None: ...
    def forward(self, x: Tensor) -> Tensor: ...
class MobileNetV3Small(_Layer):
    'The MobileNet V3 of eleven blocks.'
    def __init__(self, scale: FloatLike = 1.0, num_classes: IntLike = 1000, with_pool: _b.bool = True) -> None: ...
    def forward(self, x: Tensor) -> Tensor: ...
class Normalize(BaseTransform):
    '`(img - mean) / std` for each channel. One number stands for three channels.'
    def __init__(self, mean: Any = 0.0, std: Any = 1.0, data_format: _b.str = 'CHW', to_rgb: _b.bool = False, keys: Any = None) -> None: ...
    data_format: Any
    mean: Any
    std: Any
    to_rgb: Any
class Pad(BaseTransform):
    'Adds a border: one width, two (across, down), or four (left, top, right, bottom).'
    def __init__(self, padding: Any, fill: Any = 0, padding_mode: _b.str = 'constant', keys: Any = None) -> None: ...
    fill: Any
    padding: Any
    padding_mode: Any
class RandomAffine(BaseTransform):
    'Turns, shifts by up to shares of (width, height), scales and shears, each by an amount from its range.'
    def __init__(self, degrees: FloatLike | Sequence[FloatLike], translate: Sequence[FloatLike] | None = None, scale: Sequence[FloatLike] | None = None, shear: FloatLike | Sequence[FloatLike] | None = None, interpolation: _b.str = 'nearest', fill: Any = 0, center: Any = None, keys: Any = None) -> None: ...
    center: Any
    degrees: Any
    fill: Any
    interpolation: Any
    scale: Any
    shear: Any
    translate: Any
class RandomCrop(BaseTransform):
    'Pads, then keeps a square or (height, width) at a random place.'
    def __init__(self, size: Any, padding: Any = None, pad_if_needed: _b.bool = False, fill: Any = 0, padding_mode: _b.str = 'constant', keys: Any = None) -> None: ...
    fill: Any
    pad_if_needed: Any
    padding: Any
    padding_mode: Any
    size: Any
class RandomErasing(BaseTransform):
    'With a probability, fills a random rectangle with a number, one for each channel, or "random" noise.'
    def __init__(self, prob: FloatLike = 0.5, scale: Sequence[FloatLike] = ..., ratio: Sequence[FloatLike] = ..., value: FloatLike | Sequence[FloatLike] | _b.str = 0, inplace: _b.bool = False, keys: Any = None) -> None: ...
    inplace: Any
    prob: Any
    ratio: Any
    scale: Any
    value: Any
class RandomHorizontalFlip(BaseTransform):
    'With a probability, swaps left and right.'
    def __init__(self, prob: FloatLike = 0.5, keys: Any = None) -> None: ...
    prob: Any
class RandomPerspective(BaseTransform):
    'With a probability, moves each corner inwards by up to `distortion_scale` of the way to the middle.'
    def __init__(self, prob: FloatLike = 0.5, distortion_scale: FloatLike = 0.5, interpolation: _b.str = 'nearest', fill: Any = 0, keys: Any = None) -> None: ...
    distortion_scale: Any
    fill: Any
    def get_params(self, width: IntLike, height: IntLike, distortion_scale: FloatLike) -> _b.tuple[_b.list[_b.list[_b.int]], _b.list[_b.list[_b.int]]]: 'The corners, clockwise from the top left, and where each of them goes.'
    interpolation: Any
    prob: Any
class RandomResizedCrop(BaseTransform):
    'Keeps a rectangle of a random share of the area and a random ratio of width to height, and resizes it.'
    def __init__(self, size: Any, scale: Sequence[FloatLike] = ..., ratio: Sequence[FloatLike] = ..., interpolation: _b.str = 'bilinear', keys: Any = None) -> None: ...
    interpolation: Any
    ratio: Any
    scale: Any
    size: Any
class RandomRotation(BaseTransform):
    'Turns by an angle from a range of degrees.'
    def __init__(self, degrees: FloatLike | Sequence[FloatLike], interpolation: _b.str = 'nearest', expand: _b.bool = False, center: Any = None, fill: Any = 0, keys: Any = None) -> None: ...
    center: Any
    degrees: Any
    expand: Any
    fill: Any
    interpolation: Any
class RandomVerticalFlip(BaseTransform):
    'With a probability, swaps top and bottom.'
    def __init__(self, prob: FloatLike = 0.5, keys: Any = None) -> None: ...
    prob: Any
class ResNet(_Layer):
    'Four stages of residual blocks. `depth` is 18, 34, 50, 101 or 152.'
    def __init__(self, block: Any, depth: IntLike = 50, width: IntLike = 64, num_classes: IntLike = 1000, with_pool: _b.bool = True, groups: IntLike = 1) -> None: ...
    avgpool: Any
    base_width: Any
    bn1: Any
    conv1: Any
    dilation: Any
    fc: Any
    def forward(self, x: Tensor) -> Tensor: ...
    groups: Any
    inplanes: Any
    layer1: Any
    layer2: Any
    layer3: Any
    layer4: Any
    maxpool: Any
    num_classes: Any
    relu: Any
    with_pool: Any
class Resize(BaseTransform):
    'Resamples to (height, width), or so that the shorter side has the one length given.'
    def __init__(self, size: Any, interpolation: _b.str = 'bilinear', keys: Any = None) -> None: ...
    interpolation: Any
    size: Any
class SaturationTransform(BaseTransform):
    'Scales the saturation by a factor within `value` of 1.'
    def __init__(self, value: FloatLike | Sequence[FloatLike], keys: Any = None) -> None: ...
    value: Any
class ShuffleNetV2(_Layer):
    'Three stages of shuffle units. `scale` is 0.25, 0.33, 0.5, 1, 1.5 or 2.'
    def __init__(self, scale: FloatLike = 1.0, act: _b.str | None = 'relu', num_classes: IntLike = 1000, with_pool: _b.bool = True) -> None: ...
    def forward(self, inputs: Tensor) -> Tensor: ...
    num_classes: Any
    scale: Any
    with_pool: Any
class SqueezeNet(_Layer):
    'Eight fire modules. `version` is "1.0" or "1.1".'
    def __init__(self, version: _b.str, num_classes: IntLike = 1000, with_pool: _b.bool = True) -> None: ...
    def forward(self, inputs: Tensor) -> Tensor: ...
    num_classes: Any
    version: Any
    with_pool: Any
class ToTensor(BaseTransform):
    'Makes a Tensor. A uint8 array or PIL image becomes float32 from 0 to 1.'
    def __init__(self, data_format: _b.str = 'CHW', keys: Any = None) -> None: ...
    data_format: Any
class Transpose(BaseTransform):
    'Reorders the axes, by default from HWC to CHW. A PIL image becomes an array.'
    def __init__(self, order: Sequence[IntLike] = ..., keys: Any = None) -> None: ...
    order: Any
class VGG(_Layer):
    'The given features, pooling to 7 x 7, and three dense layers.'
    def __init__(self, features: Any, num_classes: IntLike = 1000, with_pool: _b.bool = True) -> None: ...
    avgpool: Any
    classifier: Any
    features: Any
    def forward(self, x: Tensor) -> Tensor: ...
    num_classes: Any
    with_pool: Any
class VOC2012(_Dataset):
    'Each item is an image and its map of classes. Only the image is transformed.'
    def __getitem__(self, idx: IntLike) -> _b.tuple[Any, Any]: ...
    def __init__(self, data_file: Any = None, mode: _b.str = 'train', transform: Any = None, download: _b.bool = True, backend: _b.str | None = None) -> None: ...
    def __len__(self) -> _b.int: ...
    data: Any
    data_file: Any
    flag: Any
    labels: Any
    name2mem: Any
def adjust_brightness(img: Any, brightness_factor: FloatLike) -> Any: '0 gives black, and 1 the same image.'
def adjust_contrast(img: Any, contrast_factor: FloatLike) -> Any: '0 gives a flat grey, and 1 the same image.'
def adjust_hue(img: Any, hue_factor: FloatLike) -> Any: 'Move every colour round the colour wheel by up to half a turn, from -0.5 to 0.5.'
def affine(img: Any, angle: FloatLike, translate: Any, scale: FloatLike, shear: Any, interpolation: _b.str = 'nearest', fill: Any = 0, center: Any = None) -> Any: 'Shear, turn and scale about `center`, then shift. Angles are in degrees.'
def alexnet(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build alexnet, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def center_crop(img: Any, output_size: Any) -> Any: 'The middle of the image, as a square or of (height, width).'
def crop(img: Any, top: IntLike, left: IntLike, height: IntLike, width: IntLike) -> Any: 'A rectangle of the image.'
def densenet121(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build densenet121, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def densenet161(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build densenet161, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def densenet169(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build densenet169, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def densenet201(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build densenet201, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def densenet264(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build densenet264, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def erase(img: Any, i: IntLike, j: IntLike, h: IntLike, w: IntLike, v: Any, inplace: _b.bool = False) -> Any: 'Set `h` rows from row `i` and `w` columns from column `j` to `v`. A PIL image is always copied.'
def get_image_backend() -> _b.str: 'The name of the current backend.'
def googlenet(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build googlenet, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def hflip(img: Any) -> Any: 'Swap left and right.'
def image_load(path: Any, backend: _b.str | None = None) -> Any: "An image file as a PIL image, or as OpenCV's BGR array, which is None if the file cannot be read."
def inception_v3(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build inception_v3, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def mobilenet_v1(pretrained: _b.bool = False, scale: FloatLike = 1.0, **kwargs: Any) -> Any: "Build mobilenet_v1, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def mobilenet_v2(pretrained: _b.bool = False, scale: FloatLike = 1.0, **kwargs: Any) -> Any: "Build mobilenet_v2, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def mobilenet_v3_large(pretrained: _b.bool = False, scale: FloatLike = 1.0, **kwargs: Any) -> Any: "Build mobilenet_v3_large, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def mobilenet_v3_small(pretrained: _b.bool = False, scale: FloatLike = 1.0, **kwargs: Any) -> Any: "Build mobilenet_v3_small, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def normalize(img: Any, mean: Any, std: Any, data_format: _b.str = 'CHW', to_rgb: _b.bool = False) -> Any: "`(img - mean) / std` for each channel. A PIL image becomes an array. `to_rgb` reverses an array's last axis."
def pad(img: Any, padding: Any, fill: Any = 0, padding_mode: _b.str = 'constant') -> Any: 'Add a border: one width, two (across, down), or four (left, top, right, bottom).'
def perspective(img: Any, startpoints: Sequence[Any], endpoints: Sequence[Any], interpolation: _b.str = 'nearest', fill: Any = 0) -> Any: 'Warp so that four points (x, y) move to four others.'
def resize(img: Any, size: Any, interpolation: _b.str = 'bilinear') -> Any: 'Resample to (height, width), or so that the shorter side has the one length given.'
def resnet101(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnet101, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def resnet152(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnet152, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def resnet18(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnet18, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def resnet34(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnet34, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def resnet50(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnet50, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def resnext101_32x4d(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnext101_32x4d, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def resnext101_64x4d(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnext101_64x4d, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def resnext152_32x4d(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnext152_32x4d, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def resnext152_64x4d(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnext152_64x4d, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def resnext50_32x4d(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnext50_32x4d, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def resnext50_64x4d(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build resnext50_64x4d, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def rotate(img: Any, angle: FloatLike, interpolation: _b.str = 'nearest', expand: _b.bool = False, center: Any = None, fill: Any = 0) -> Any: 'Turn anticlockwise by degrees. With `expand` the result is large enough to hold all of the image.'
def set_image_backend(backend: _b.str) -> None: "Choose what loaders and datasets give: 'pil', 'cv2' or 'tensor'."
def shufflenet_v2_swish(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build shufflenet_v2_swish, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def shufflenet_v2_x0_25(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build shufflenet_v2_x0_25, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def shufflenet_v2_x0_33(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build shufflenet_v2_x0_33, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def shufflenet_v2_x0_5(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build shufflenet_v2_x0_5, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def shufflenet_v2_x1_0(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build shufflenet_v2_x1_0, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def shufflenet_v2_x1_5(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build shufflenet_v2_x1_5, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def shufflenet_v2_x2_0(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build shufflenet_v2_x2_0, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def squeezenet1_0(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build squeezenet1_0, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def squeezenet1_1(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build squeezenet1_1, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def to_grayscale(img: Any, num_output_channels: IntLike = 1) -> Any: "The image's brightness, in one channel or in three equal ones."
def to_tensor(pic: Any, data_format: _b.str = 'CHW') -> Tensor: 'The image as a Tensor. A uint8 array or PIL image becomes float32 from 0 to 1.'
def vflip(img: Any) -> Any: 'Swap top and bottom.'
def vgg11(pretrained: _b.bool = False, batch_norm: _b.bool = False, **kwargs: Any) -> VGG: "Build vgg11, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def vgg13(pretrained: _b.bool = False, batch_norm: _b.bool = False, **kwargs: Any) -> VGG: "Build vgg13, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def vgg16(pretrained: _b.bool = False, batch_norm: _b.bool = False, **kwargs: Any) -> VGG: "Build vgg16, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def vgg19(pretrained: _b.bool = False, batch_norm: _b.bool = False, **kwargs: Any) -> VGG: "Build vgg19, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def wide_resnet101_2(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build wide_resnet101_2, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
def wide_resnet50_2(pretrained: _b.bool = False, **kwargs: Any) -> Any: "Build wide_resnet50_2, with ImageNet weights if `pretrained`. Other keywords go to the model's class."
from . import datasets as datasets
from . import models as models
from . import ops as ops
from . import transforms as transforms
image: Any
