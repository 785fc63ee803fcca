"""Ops of object detectors: anchors, boxes, suppression, region pooling and deformable convolution."""

from .anchors import *
from .deformable import *
from .proposals import *
from .regions import *
from .suppression import *
from .yolo import *
