# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

from ...vision import AlexNet as AlexNet
from ...vision import DenseNet as DenseNet
from ...vision import GoogLeNet as GoogLeNet
from ...vision import InceptionV3 as InceptionV3
from ...vision import LeNet as LeNet
from ...vision import MobileNetV1 as MobileNetV1
from ...vision import MobileNetV2 as MobileNetV2
from ...vision import MobileNetV3Large as MobileNetV3Large
from ...vision import MobileNetV3Small as MobileNetV3Small
from ...vision import ResNet as ResNet
from ...vision import ShuffleNetV2 as ShuffleNetV2
from ...vision import SqueezeNet as SqueezeNet
from ...vision import VGG as VGG
from ...vision import alexnet as alexnet
from ...vision import densenet121 as densenet121
from ...vision import densenet161 as densenet161
from ...vision import densenet169 as densenet169
from ...vision import densenet201 as densenet201
from ...vision import densenet264 as densenet264
from ...vision import googlenet as googlenet
from ...vision import inception_v3 as inception_v3
from ...vision import mobilenet_v1 as mobilenet_v1
from ...vision import mobilenet_v2 as mobilenet_v2
from ...vision import mobilenet_v3_large as mobilenet_v3_large
from ...vision import mobilenet_v3_small as mobilenet_v3_small
from ...vision import resnet101 as resnet101
from ...vision import resnet152 as resnet152
from ...vision import resnet18 as resnet18
from ...vision import resnet34 as resnet34
from ...vision import resnet50 as resnet50
from ...vision import resnext101_32x4d as resnext101_32x4d
from ...vision import resnext101_64x4d as resnext101_64x4d
from ...vision import resnext152_32x4d as resnext152_32x4d
from ...vision import resnext152_64x4d as resnext152_64x4d
from ...vision import resnext50_32x4d as resnext50_32x4d
from ...vision import resnext50_64x4d as resnext50_64x4d
from ...vision import shufflenet_v2_swish as shufflenet_v2_swish
from ...vision import shufflenet_v2_x0_25 as shufflenet_v2_x0_25
from ...vision import shufflenet_v2_x0_33 as shufflenet_v2_x0_33
from ...vision import shufflenet_v2_x0_5 as shufflenet_v2_x0_5
from ...vision import shufflenet_v2_x1_0 as shufflenet_v2_x1_0
from ...vision import shufflenet_v2_x1_5 as shufflenet_v2_x1_5
from ...vision import shufflenet_v2_x2_0 as shufflenet_v2_x2_0
from ...vision import squeezenet1_0 as squeezenet1_0
from ...vision import squeezenet1_1 as squeezenet1_1
from ...vision import vgg11 as vgg11
from ...vision import vgg13 as vgg13
from ...vision import vgg16 as vgg16
from ...vision import vgg19 as vgg19
from ...vision import wide_resnet101_2 as wide_resnet101_2
from ...vision import wide_resnet50_2 as wide_resnet50_2
densenet: Any
inceptionv3: Any
lenet: Any
mobilenetv1: Any
mobilenetv2: Any
mobilenetv3: Any
resnet: Any
shufflenetv2: Any
squeezenet: Any
vgg: Any
