# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

from ...vision import Cifar10 as Cifar10
from ...vision import Cifar100 as Cifar100
from ...vision import DatasetFolder as DatasetFolder
from ...vision import FashionMNIST as FashionMNIST
from ...vision import Flowers as Flowers
from ...vision import ImageFolder as ImageFolder
from ...vision import MNIST as MNIST
from ...vision import VOC2012 as VOC2012
cifar: Any
flowers: Any
folder: Any
mnist: Any
voc2012: Any
