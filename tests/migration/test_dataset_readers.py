"""`paddle.dataset`, on tiny files in the real formats from a loopback server. The values are Paddle 1.8.5's."""

import functools
import gzip
import hashlib
import http.server
import io
import pickle
import tarfile
import threading
import zipfile

import numpy as np
import pytest

import paddle

pytestmark = pytest.mark.old_code


def tar(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, body in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(body)
            archive.addfile(member, io.BytesIO(body))
    return content.getvalue()


def idx(values):
    return gzip.compress(bytes([0, 0, 8, values.ndim]) + np.array(values.shape, ">i4").tobytes() + values.tobytes())


def films():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("ml-1m/movies.dat", "3::Heat (1995)::Drama\n")
        archive.writestr("ml-1m/users.dat", "1::F::25::10::48067\n7::M::56::4::70072\n")
        archive.writestr("ml-1m/ratings.dat", "1::3::5::0\n7::3::2::0\n")
    return content.getvalue()


PIXELS = (np.arange(100 * 784) % 256).astype("uint8").reshape(100, 28, 28)
FILES = {
    "housing": " ".join(str(number**2 % 31) for number in range(70)).encode(),
    "images": idx(PIXELS),
    "labels": idx(PIXELS[0].ravel()[:100] % 10),
    "cifar": tar({"c/test_batch": pickle.dumps({b"data": np.full((1, 3072), 51, "uint8"), b"labels": [7]})}),
    "imdb": tar({"aclImdb/train/neg/0.txt": b"Bad, bad film!", "aclImdb/train/pos/0.txt": b"good film"}),
    "ptb": tar(
        {f"./simple-examples/data/ptb.{part}.txt": text for part, text in [("train", b"a b a\n"), ("valid", b"a c\n")]}
        | {"./simple-examples/data/ptb.test.txt": b"b\n"}
    ),
    "films": films(),
    "wmt14": tar(
        {"w/src.dict": b"<s>\n<e>\n<unk>\nle\n", "w/trg.dict": b"<s>\n<e>\n<unk>\nthe\n", "w/test/test": b"le x\tthe\n"}
    ),
}


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Points a data set's address and checksum at one of `FILES`."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for module in (paddle.vision.datasets._base, paddle.dataset.common):
        monkeypatch.setattr(module, "DATA_HOME", str(tmp_path / "cache"))

    def point(owner, name, url="URL", md5="MD5"):
        (tmp_path / name).write_bytes(FILES[name])
        monkeypatch.setattr(owner, url, f"http://127.0.0.1:{server.server_port}/{name}")
        monkeypatch.setattr(owner, md5, hashlib.md5(FILES[name]).hexdigest())

    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield point
        server.shutdown()


def test_housing(serve):
    serve(paddle.text.datasets.uci_housing, "housing")
    ((features, price),) = paddle.dataset.uci_housing.test()()
    assert (features.dtype, features.shape, price.tolist()) == ("float64", (13,), [18.0])
    assert features[0] == pytest.approx(-0.19285714)
    assert len(list(paddle.dataset.uci_housing.train()())) == 4


def test_download_under_another_name(serve):
    housing, common = paddle.text.datasets.uci_housing, paddle.dataset.common
    serve(housing, "housing")
    path = common.download(housing.URL, "some data", housing.MD5, "prices.txt")
    assert path.endswith("prices.txt")
    assert common.md5file(path) == housing.MD5


def test_mnist(serve):
    serve(paddle.vision.datasets.MNIST, "images", "TEST_IMAGE_URL", "TEST_IMAGE_MD5")
    serve(paddle.vision.datasets.MNIST, "labels", "TEST_LABEL_URL", "TEST_LABEL_MD5")
    image, label = list(paddle.dataset.mnist.test()())[3]
    assert (image.dtype, type(label), label) == ("float32", int, 3)
    np.testing.assert_allclose(image, PIXELS[3].ravel() / 127.5 - 1, atol=1e-6)


def test_cifar_cycles(serve):
    serve(paddle.vision.datasets.cifar, "cifar", "CIFAR10_URL", "CIFAR10_MD5")
    samples = list(paddle.reader.firstn(paddle.dataset.cifar.test10(cycle=True), 3)())
    assert [(image.shape, image.dtype, image[0], label) for image, label in samples] == [
        ((3072,), "float32", np.float32(0.2), 7)
    ] * 3


def test_imdb_takes_the_callers_ids(serve):
    serve(paddle.text.datasets.imdb, "imdb")
    assert list(paddle.dataset.imdb.train({b"bad": 5, b"film": 6, "<unk>": 9})()) == [([9, 6], 0), ([5, 5, 6], 1)]


def test_imikolov(serve):
    serve(paddle.text.datasets.imikolov, "ptb")
    ptb = paddle.dataset.imikolov
    ids = ptb.build_dict(2)
    assert ids == {b"a": 0, "<unk>": 1}
    ids = {b"a": 0, b"c": 1, "<s>": 2, "<e>": 3, "<unk>": 4}
    assert list(ptb.train(ids, 4)()) == [(2, 0, 4, 0), (0, 4, 0, 3)]
    assert list(ptb.test(ids, 0, ptb.DataType.SEQ)()) == [([2, 0, 1], [0, 1, 3])]


def test_movielens(serve):
    serve(paddle.text.datasets.movielens, "films")
    movielens = paddle.dataset.movielens
    assert list(movielens.train()()) == [[1, 1, 2, 10, 3, [0], [0], [5.0]], [7, 0, 6, 4, 3, [0], [0], [-1.0]]]
    assert (movielens.max_user_id(), movielens.max_movie_id(), movielens.max_job_id()) == (7, 3, 10)


def test_wmt14(serve):
    serve(paddle.text.datasets.wmt14, "wmt14", "URL_TRAIN", "MD5_TRAIN")
    assert list(paddle.dataset.wmt14.test(4)()) == [([0, 3, 2, 1], [0, 3], [3, 1])]


def test_image_transform():
    pytest.importorskip("cv2")
    image = np.arange(4 * 6 * 3, dtype="uint8").reshape(4, 6, 3)
    result = paddle.dataset.image.simple_transform(image, 4, 2, False, mean=[1, 2, 3])
    np.testing.assert_array_equal(result, (image[1:3, 2:4] - np.float32([1, 2, 3])).transpose(2, 0, 1))
    assert paddle.dataset.image.resize_short(image, 3).shape == (3, 4, 3)
