"""Image transforms, on each kind of image. Those on arrays need OpenCV beside real Paddle."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from devtools.fuzz import Draw, Finding, known, snippet

MADE = {
    "pil": "PIL.Image.fromarray(pixels)",
    "array": "pixels",
    "tensor": "paddle.to_tensor(pixels.transpose(2, 0, 1) / 255, 'float32')",
}
# The two last results show that as much was drawn from both generators as Paddle draws.
BODY = """import random, PIL.Image
random.seed(seed); np.random.seed(seed)
pixels = np.random.randint(0, 256, (height, width, 3)).astype('uint8')
img, T = {made}, paddle.vision.transforms
out = T.{call}
return type(out).__name__, np.array(out), random.random(), np.random.rand()"""


def fill(draw: Draw) -> Any:
    return draw.choice([0, 0, 9, (1, 2, 3)])


def smoothing(draw: Draw) -> str:
    return draw.choice(["nearest", "bilinear"])


def size(draw: Draw) -> Any:
    return draw.choice([draw.int(2, 9), (draw.int(2, 9), draw.int(2, 9))])


def centre(draw: Draw) -> Any:
    return draw.choice([None, (draw.int(0, 5), draw.int(0, 5))])


def padding(draw: Draw) -> Any:
    return draw.choice([2, (1, 2), [0, 1, 2, 3]])


def padding_mode(draw: Draw) -> str:
    return draw.choice(["constant", "edge", "reflect", "symmetric"])


# Each class, and how to draw its arguments.
CLASSES: dict[str, Callable[[Draw], list[Any]]] = {
    "ToTensor": lambda draw: [draw.choice(["CHW", "HWC"])],
    "Transpose": lambda draw: [],
    "Normalize": lambda draw: [draw.choice([0.5, [1.0, 2.0, 3.0]]), 2.0, draw.choice(["CHW", "HWC"]), draw.bool()],
    "Resize": lambda draw: [size(draw), draw.choice(["nearest", "bilinear", "bicubic", "lanczos", "area"])],
    "Pad": lambda draw: [padding(draw), draw.choice([0, 9]), padding_mode(draw)],
    "CenterCrop": lambda draw: [size(draw)],
    "RandomCrop": lambda draw: [size(draw), draw.choice([None, padding(draw)]), draw.bool()],
    "RandomResizedCrop": lambda draw: [size(draw), draw.choice([(0.08, 1.0), (2, 3)])],
    "RandomErasing": lambda draw: [0.8, (0.02, 0.5), (0.3, 3.3), draw.choice([0, (1, 2, 3), "random"])],
    "RandomHorizontalFlip": lambda draw: [],
    "RandomVerticalFlip": lambda draw: [],
    "RandomRotation": lambda draw: [
        draw.choice([170, (90, 90)]),
        smoothing(draw),
        draw.bool(),
        centre(draw),
        fill(draw),
    ],
    "RandomAffine": lambda draw: [
        *[40, draw.choice([None, (0.2, 0.4)]), draw.choice([None, (0.5, 2)]), draw.choice([None, 9, (1, 9, 20, 30)])],
        *[smoothing(draw), fill(draw), centre(draw)],
    ],
    "RandomPerspective": lambda draw: [0.8, draw.float(0.1, 0.6), smoothing(draw), fill(draw)],
    "Grayscale": lambda draw: [draw.choice([1, 3])],
    "BrightnessTransform": lambda draw: [draw.choice([0, 0.4, 2, (0.2, 0.6)])],
    "ContrastTransform": lambda draw: [draw.choice([0, 0.4, 2])],
    "SaturationTransform": lambda draw: [draw.choice([0, 0.4, 2])],
    "HueTransform": lambda draw: [draw.choice([0, 0.4, (-0.2, 0.1)])],
    "ColorJitter": lambda draw: [draw.choice([0, 0.3]) for _ in range(4)],
}

for name, arguments in CLASSES.items():
    for kind, made in MADE.items():

        @snippet(f"transforms.{name}.{kind}", BODY.format(made=made, call=f"{name}(*eval(settings))(img)"), invalid=0)
        def image(draw: Draw, arguments: Any = arguments) -> dict:
            sides = {"height": draw.int(6, 12), "width": draw.int(6, 12)}
            return {"seed": draw.int(0, 9999), **sides, "settings": repr(arguments(draw))}


def setting(found: Finding, position: int) -> Any:
    return ast.literal_eval(found.args["settings"])[position]


known(r".*RandomAffine\.pil", "Paddle ignores fill", kind="value", when=lambda found: setting(found, 5))
known(r".*RandomPerspective\.pil", "Paddle ignores fill", kind="value", when=lambda found: setting(found, 3))
known(r".*RandomAffine\.array", "Paddle ignores center", kind="value", when=lambda found: setting(found, 6))
known(
    r".*RandomAffine\.tensor",
    "Paddle measures center with the height and the width swapped",
    kind="value",
    when=lambda found: setting(found, 6) and found.args["height"] != found.args["width"],
)
