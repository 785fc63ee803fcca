"""Transforms on PIL images, arrays and Tensors."""

import colorsys
import importlib.util
import random

import numpy as np
import pytest
from PIL import Image

import paddle
from paddle.vision import transforms as T

PIXELS = np.random.RandomState(0).randint(0, 256, (6, 8, 3)).astype("uint8")
needs_opencv = pytest.mark.skipif(importlib.util.find_spec("cv2") is None, reason="OpenCV is not installed")


@pytest.fixture(params=["pil", pytest.param("array", marks=needs_opencv), "tensor"])
def img(request):
    return {"pil": Image.fromarray, "array": np.copy, "tensor": T.to_tensor}[request.param](PIXELS)


def levels(img):
    """`[H, W, C]` from 0 to 255."""
    return (img.numpy().transpose(1, 2, 0) * 255).round() if isinstance(img, paddle.Tensor) else np.array(img)


@pytest.mark.parametrize(
    ("transform", "wanted"),
    [
        (T.RandomHorizontalFlip(1), PIXELS[:, ::-1]),
        (T.RandomVerticalFlip(1), PIXELS[::-1]),
        (T.RandomVerticalFlip(0), PIXELS),
        (T.CenterCrop((3, 4)), PIXELS[2:5, 2:6]),
        (T.Pad([1, 2, 3, 0]), np.pad(PIXELS, [(2, 0), (1, 3), (0, 0)])),
        (T.Pad((1, 2), padding_mode="reflect"), np.pad(PIXELS, [(2, 2), (1, 1), (0, 0)], "reflect")),
        (T.Resize(12, "nearest"), PIXELS.repeat(2, 0).repeat(2, 1)),
        (lambda img: T.affine(img, 0, (2, 1), 1, 0), np.pad(PIXELS, [(1, 0), (2, 0), (0, 0)])[:6, :8]),
        (lambda img: T.adjust_brightness(img, 2), (PIXELS * 2.0).clip(0, 255)),
        (lambda img: T.erase(img, 0, 0, 2, 8, 0), np.pad(PIXELS[2:], [(2, 0), (0, 0), (0, 0)])),
    ],
)
def test_all_kinds_of_image_agree(img, transform, wanted):
    out = transform(img)
    assert type(out) is type(img)
    np.testing.assert_array_equal(levels(out), wanted)
    np.testing.assert_array_equal(levels(img), PIXELS)


def test_perspective_moves_the_corners(img):
    corners = np.array([[0, 0], [7, 0], [7, 5], [0, 5]])
    moved = T.perspective(img, corners.tolist(), (corners + [2, 0]).tolist())
    np.testing.assert_array_equal(levels(moved)[:, 2:], PIXELS[:, :-2])


@pytest.mark.parametrize("make", [Image.fromarray, T.to_tensor])
def test_rotation_is_anticlockwise(make):
    np.testing.assert_array_equal(levels(T.rotate(make(PIXELS[:, :6]), 90)), np.rot90(PIXELS[:, :6]))


def test_random_crop_draws_top_then_left(img):
    twin = random.Random(0)
    for _ in range(5):
        top, left = twin.randint(0, 4), twin.randint(0, 5)
        np.testing.assert_array_equal(levels(T.RandomCrop((2, 3))(img)), PIXELS[top : top + 2, left : left + 3])


def seeded_sum(img):
    """A sum that changes with the place of each level, after one of each random transform."""
    steps = [T.ColorJitter(0.4, 0.4, 0.4, 0.2), T.RandomResizedCrop(9), T.RandomRotation(30, expand=True)]
    steps += [T.RandomAffine(20, (0.2, 0.2), (0.8, 1.2), 9), T.RandomPerspective(1), T.RandomErasing(1), T.Grayscale()]
    out = levels(T.Compose(steps)(img)).ravel()
    return float(out @ np.sqrt(np.arange(out.size))), random.randrange(1000), np.random.randint(1000)


def test_seeded_augmentations_are_paddles(img):
    wanted = {"Image": (13218, 573, 277), "ndarray": (16698, 573, 804), "Tensor": (8799, 573, 277)}
    assert seeded_sum(img) == pytest.approx(wanted[type(img).__name__], rel=1e-3)


@pytest.mark.parametrize("turn", [-0.5, -0.1, 0.3])
def test_hue_of_a_tensor(turn):
    colours = [colorsys.rgb_to_hsv(*pixel) for pixel in PIXELS.reshape(-1, 3) / 255]
    wanted = [colorsys.hsv_to_rgb((hue + turn) % 1, *others) for hue, *others in colours]
    np.testing.assert_allclose(T.adjust_hue(T.to_tensor(PIXELS), turn).numpy().reshape(3, -1).T, wanted, atol=1e-5)


def test_to_tensor_scales_only_bytes():
    np.testing.assert_allclose(T.ToTensor()(Image.fromarray(PIXELS)), PIXELS.transpose(2, 0, 1) / 255, rtol=1e-6)
    assert T.to_tensor(PIXELS[..., 0].astype("float32"), "HWC").tolist() == PIXELS[..., :1].tolist()
    assert T.to_tensor(Image.new("1", (1, 1), 1)).tolist() == [[[1.0]]]


def test_normalize():
    out = T.Normalize([1, 2, 3], 2, "HWC", to_rgb=True)(Image.fromarray(PIXELS))
    np.testing.assert_array_equal(out, (PIXELS[..., ::-1] - np.array([1, 2, 3])) / 2)
    assert out.dtype == np.float32
    assert T.Normalize(1.0, 2.0)(paddle.zeros([1, 1, 1])).tolist() == [[[-0.5]]] * 3


def test_keys_send_each_part_to_its_method():
    class Shift(T.BaseTransform):
        def _get_params(self, inputs):
            return len(inputs)

        def _apply_image(self, image):
            return image + self.params

        def _apply_boxes(self, boxes):
            return boxes - self.params

    assert Shift(("image", "boxes"))((10, 20, "label")) == (13, 17, "label")
    assert Shift()(10) == 11
    with pytest.raises(NotImplementedError):
        Shift(("sound",))


@pytest.mark.parametrize(
    ("call", "refusal"),
    [
        (lambda: T.resize([1], 2), TypeError),
        (lambda: T.hflip(paddle.ones([2, 2])), RuntimeError),
        (lambda: T.RandomCrop(9)(PIXELS), ValueError),
        (lambda: T.BrightnessTransform(-1), ValueError),
        (lambda: T.RandomHorizontalFlip(2), AssertionError),
        (lambda: T.Pad([1, 2, 3]), ValueError),
        (lambda: paddle.vision.set_image_backend("gif"), ValueError),
    ],
)
def test_refusals(call, refusal):
    with pytest.raises(refusal):
        call()


@pytest.mark.known_difference("Paddle ignores fill on a PIL image")
def test_fill_of_a_warp():
    assert T.affine(Image.fromarray(PIXELS), 0, (2, 0), 1, 0, fill=9).getpixel((0, 0)) == (9, 9, 9)


def test_a_static_graph_takes_transforms():
    paddle.enable_static()
    with paddle.static.program_guard(program := paddle.static.Program()):
        x = paddle.static.data("x", [3, 6, 8])
        out = T.Compose([T.Resize(12, "nearest"), T.CenterCrop(4), T.Normalize(0.0, 2.0)])(x)
    fed = PIXELS.transpose(2, 0, 1).astype("float32")
    (got,) = paddle.static.Executor().run(program, {"x": fed}, [out])
    np.testing.assert_array_equal(got, fed[:, 2:4, 3:5].repeat(2, 1).repeat(2, 2) / 2)


def test_resizing_a_tensor_of_bytes_cuts_off():
    assert T.resize(paddle.to_tensor([[[0, 3], [0, 3]]], "uint8"), (2, 4))[0, 0].tolist() == [0, 0, 2, 3]
