"""The layers of object detectors. A batch's true boxes, proposals and detections are one sequence for each image."""

from ._boxes import *
from ._outputs import *
from ._regions import *
from ._targets import *
