"""Datasets, read from tiny files in their real formats."""

import gzip
import io
import os
import pickle
import tarfile

import numpy as np
import pytest
from PIL import Image

import paddle
from paddle.vision import datasets, transforms


def archive(path, files, mode="w:gz"):
    with tarfile.open(path, mode) as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return str(path)


def picture(level, kind="JPEG", mode="RGB"):
    Image.new("L", (5, 4), level).convert(mode).save(buffer := io.BytesIO(), kind)
    return buffer.getvalue()


def idx(path, values):
    path.write_bytes(
        gzip.compress(bytes([0, 0, 8, values.ndim]) + np.array(values.shape, ">u4").tobytes() + values.tobytes())
    )
    return str(path)


@pytest.mark.parametrize("kind", [datasets.MNIST, datasets.FashionMNIST])
def test_mnist(tmp_path, kind):
    images, labels = np.random.randint(0, 256, (100, 28, 28), "uint8"), np.random.randint(0, 10, 100, "uint8")
    files = idx(tmp_path / "images.gz", images), idx(tmp_path / "labels.gz", labels)
    image, label = kind(*files)[7]
    assert (image.mode, label.dtype, label.tolist()) == ("L", np.int64, [labels[7]])
    np.testing.assert_array_equal(image, images[7])
    image, _ = kind(*files, "TEST", backend="cv2")[7]
    assert (image.dtype, image.tolist()) == (np.float32, images[7].tolist())
    batch, _ = next(iter(paddle.io.DataLoader(kind(*files, transform=transforms.ToTensor()), batch_size=100)))
    np.testing.assert_allclose(batch, images[:, None] / 255, rtol=1e-6)


@pytest.mark.known_difference("Paddle fails while it unpacks the bytes")
def test_swapped_mnist_files_are_named(tmp_path):
    labels = idx(tmp_path / "labels.gz", np.zeros(100, "uint8"))
    with pytest.raises(ValueError, match=r"labels\.gz is not a whole IDX file of images"):
        datasets.MNIST(labels, labels)


def test_no_file_and_no_download():
    with pytest.raises(AssertionError):
        datasets.Cifar10(download=False)


@pytest.mark.parametrize(
    ("kind", "key", "names"),
    [
        (datasets.Cifar10, b"labels", ["test_batch", "data_batch_1"]),
        (datasets.Cifar100, b"fine_labels", ["test", "train"]),
    ],
)
def test_cifar(tmp_path, kind, key, names):
    data = np.random.randint(0, 256, (2, 2, 3072), "uint8")
    batches = {f"cifar/{name}": pickle.dumps({b"data": data[n], key: [n, 7]}, 2) for n, name in enumerate(names)}
    path = archive(tmp_path / "cifar.tar.gz", batches)
    for number, mode in enumerate(["test", "train"]):
        samples = kind(path, mode)
        image, label = samples[0]
        assert (len(samples), label.dtype, label.tolist()) == (2, np.int64, number)
        np.testing.assert_array_equal(image, data[number, 0].reshape(3, 32, 32).transpose(1, 2, 0))


@pytest.mark.known_difference("Paddle loads any pickle")
def test_cifar_runs_no_code(tmp_path):
    with pytest.raises(ValueError, match="getcwd"):
        datasets.Cifar10(archive(tmp_path / "cifar.tar.gz", {"data_batch_1": pickle.dumps(os.getcwd)}))


def test_flowers(tmp_path):
    matlab = pytest.importorskip("scipy.io")
    images = archive(tmp_path / "102flowers.tgz", {f"jpg/image_0000{n}.jpg": picture(50 * n) for n in (1, 2, 3)})
    matlab.savemat(labels := str(tmp_path / "labels.mat"), {"labels": np.uint8([[77, 5, 9]])})
    matlab.savemat(sets := str(tmp_path / "sets.mat"), {"tstid": np.uint16([[3, 1]]), "trnid": np.uint16([[2]])})
    samples = datasets.Flowers(images, labels, sets)
    assert [(image.getpixel((0, 0))[0], label.tolist()) for image, label in samples] == [(150, [9]), (50, [77])]
    assert datasets.Flowers(images, labels, sets, "test", backend="cv2")[0][0].shape == (4, 5, 3)


def test_voc(tmp_path):
    files = {"ImageSets/Segmentation/val.txt": b"b\r\na\r\n"}
    for level, name in enumerate("ab", 1):
        files |= {
            f"JPEGImages/{name}.jpg": picture(50 * level),
            f"SegmentationClass/{name}.png": picture(level, "PNG", "P"),
        }
    path = archive(tmp_path / "voc.tar", {f"VOCdevkit/VOC2012/{name}": data for name, data in files.items()}, "w")
    samples = datasets.VOC2012(path, "valid", backend="cv2")
    image, classes = samples[0]
    assert (len(samples), image.dtype, image.mean(), classes.dtype, classes.mean()) == (2, "f", 100, "f", 2)
    assert datasets.VOC2012(path, "valid", transforms.Resize((2, 2)))[1][1].size == (5, 4)


@pytest.fixture
def folder(tmp_path):
    for level, name in enumerate(["b 狗/2.PNG", "b 狗/1/deep.png", "a/x.png", "a/notes.txt", "loose.png"]):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(picture(level, "PNG", "L"))
    return str(tmp_path)


def test_folders(folder):
    samples = datasets.DatasetFolder(folder, transform=lambda image: image.getpixel((0, 0)))
    assert (samples.classes, samples.targets) == (["a", "b 狗"], [0, 1, 1])
    assert list(samples) == [((2, 2, 2), 0), ((0, 0, 0), 1), ((1, 1, 1), 1)]
    assert list(datasets.ImageFolder(folder, os.path.basename)) == [["loose.png"], ["x.png"], ["2.PNG"], ["deep.png"]]
    assert list(datasets.ImageFolder(folder, os.path.basename, [".txt"])) == [["notes.txt"]]
    with pytest.raises(RuntimeError, match="Found 0"):
        datasets.DatasetFolder(folder, extensions=[".gif"])
    assert paddle.vision.image_load(os.path.join(folder, "loose.png")).getpixel((0, 0)) == 4


@pytest.mark.known_difference("Paddle ignores is_valid_file")
def test_is_valid_file(folder):
    assert datasets.DatasetFolder(folder, is_valid_file=lambda path: path.endswith("deep.png")).targets == [1]
