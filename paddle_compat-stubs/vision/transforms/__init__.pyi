# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..._types import FloatLike

from ...vision import BaseTransform as BaseTransform
from ...vision import BrightnessTransform as BrightnessTransform
from ...vision import CenterCrop as CenterCrop
from ...vision import ColorJitter as ColorJitter
from ...vision import Compose as Compose
from ...vision import ContrastTransform as ContrastTransform
from ...vision import Grayscale as Grayscale
from ...vision import HueTransform as HueTransform
from ...vision import Normalize as Normalize
from ...vision import Pad as Pad
from ...vision import RandomAffine as RandomAffine
from ...vision import RandomCrop as RandomCrop
from ...vision import RandomErasing as RandomErasing
from ...vision import RandomHorizontalFlip as RandomHorizontalFlip
from ...vision import RandomPerspective as RandomPerspective
from ...vision import RandomResizedCrop as RandomResizedCrop
from ...vision import RandomRotation as RandomRotation
from ...vision import RandomVerticalFlip as RandomVerticalFlip
from ...vision import Resize as Resize
from ...vision import SaturationTransform as SaturationTransform
from ...vision import ToTensor as ToTensor
from ...vision import Transpose as Transpose
from ...vision import adjust_brightness as adjust_brightness
from ...vision import adjust_contrast as adjust_contrast
from ...vision import adjust_hue as adjust_hue
def adjust_saturation(img: Any, saturation_factor: FloatLike) -> Any: '0 gives greys, and 1 the same image. For an array, Paddle draws a factor within this distance of 1.'
from ...vision import affine as affine
from ...vision import center_crop as center_crop
from ...vision import crop as crop
from ...vision import erase as erase
from ...vision import hflip as hflip
from ...vision import normalize as normalize
from ...vision import pad as pad
from ...vision import perspective as perspective
from ...vision import resize as resize
from ...vision import rotate as rotate
from ...vision import to_grayscale as to_grayscale
from ...vision import to_tensor as to_tensor
from ...vision import vflip as vflip
functional: Any
transforms: Any
