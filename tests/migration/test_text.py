"""paddle.text. The data sets read tiny files in the formats of the real ones."""

import gzip
import io
import itertools
import tarfile
import zipfile

import numpy as np
import pytest

import paddle
from paddle import text


@pytest.fixture
def tar(tmp_path):
    def pack(files):
        with tarfile.open(tmp_path / "data.tgz", "w:gz") as archive:
            for name, content in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        return str(tmp_path / "data.tgz")

    return pack


def samples(dataset):
    return [[field.tolist() for field in dataset[index]] for index in range(len(dataset))]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("marks", [False, True])
def test_viterbi_finds_the_best_of_all_paths(seed, marks):
    rng = np.random.default_rng(seed)
    emissions, moves, lengths = rng.normal(size=(3, 5, 3)), rng.normal(size=(3, 3)), [4, 1, 2]
    scores, paths = text.ViterbiDecoder(paddle.to_tensor(moves), marks)(*map(paddle.to_tensor, (emissions, lengths)))
    for row, length in enumerate(lengths):
        score, path = max(
            (
                emissions[row, range(length), p].sum()
                + moves[p[:-1], p[1:]].sum()
                + marks * (moves[-1, p[0]] + moves[-2, p[-1]]),
                p,
            )
            for p in map(list, itertools.product(range(3), repeat=length))
        )
        assert float(scores[row]) == pytest.approx(score)
        assert paths[row].tolist() == path + [0] * (4 - length)


def test_housing(tmp_path):
    table = np.random.rand(5, 14)
    np.savetxt(tmp_path / "housing.data", table)
    features, price = text.UCIHousing(str(tmp_path / "housing.data"), "test")[0]
    np.testing.assert_allclose(features, ((table[4] - table.mean(0)) / np.ptp(table, axis=0))[:13], atol=1e-6)
    assert (price.dtype, price.tolist()) == (np.float32, [pytest.approx(table[4, 13])])
    assert len(text.UCIHousing(str(tmp_path / "housing.data"))) == 4


def test_imdb(tar):
    reviews = {"train/neg/0": b"Bad, bad film.\r\n", "train/pos/1": b"A good film!", "test/pos/2": b"good film"}
    path = tar({f"aclImdb/{name}.txt": review for name, review in {**reviews, "train/unsup/3": b"a a a"}.items()})
    dataset = text.Imdb(path, cutoff=1)
    assert dataset.word_idx == {b"film": 0, b"bad": 1, b"good": 2, "<unk>": 3}
    assert samples(dataset) == [[[3, 2, 0], [0]], [[1, 1, 0], [1]]]


def test_imikolov(tar):
    parts = {"train": b" a b a a \n a c\n", "valid": b" b a\n", "test": b" b d\n"}
    path = tar({f"./simple-examples/data/ptb.{part}.txt": lines for part, lines in parts.items()})
    grams = text.Imikolov(path, "NGRAM", 3, "test", min_word_freq=1)
    assert grams.word_idx == {b"a": 0, "<e>": 1, "<s>": 2, b"b": 3, "<unk>": 4}
    assert samples(grams) == [[2, 3, 4], [3, 4, 1]]
    assert samples(text.Imikolov(path, "SEQ", 3, min_word_freq=1)) == [[[2, 0, 4], [0, 4, 1]]]


def test_movielens(tmp_path):
    with zipfile.ZipFile(tmp_path / "ml-1m.zip", "w") as archive:
        archive.writestr("ml-1m/movies.dat", "7::Café Noir (1995)::Drama|War\n".encode("latin-1"))
        archive.writestr("ml-1m/users.dat", "3::F::25::12::55117\n")
        archive.writestr("ml-1m/ratings.dat", "".join(f"3::7::{stars}::978300760\n" for stars in range(1, 6)))
    dataset = text.Movielens(str(tmp_path / "ml-1m.zip"), "test", test_ratio=0.545)
    genres, words = dataset.categories_dict, dataset.movie_title_dict
    fields = [[3], [1], [2], [12], [7], [genres["Drama"], genres["War"]], [words["café"], words["noir"]]]
    assert samples(dataset) == [[*fields, [3.0]], [*fields, [5.0]]]


def test_wmt14(tar):
    pairs = b"un chat\ta cat\nno tab\n" + b"un " * 79 + b"\ta\n"
    marks = b"<s>\n<e>\n<unk>\n"
    files = {"src.dict": marks + b"un\nchat\n", "trg.dict": marks + b"cat\na\n", "train/train": pairs}
    dataset = text.WMT14(tar({f"wmt14/{name}": content for name, content in files.items()}), dict_size=4)
    assert samples(dataset) == [[[0, 3, 2, 1], [0, 2, 3], [2, 3, 1]]]
    assert dataset.get_dict(reverse=True)[1] == {0: "<s>", 1: "<e>", 2: "<unk>", 3: "cat"}


@pytest.mark.known_difference("Paddle builds both dictionaries from the source language")
def test_wmt16(tar):
    path = tar(
        {"wmt16/train": "a dog\tein hund\nthe dog\tder größte hund\n".encode(), "wmt16/val": b"a cat\thund ein\n"}
    )
    dataset = text.WMT16(path, "val", 4, 5, lang="de")
    assert dataset.get_dict("en") == {"<s>": 0, "<e>": 1, "<unk>": 2, "dog": 3, "a": 4}
    assert samples(dataset) == [[[0, 3, 2, 1], [0, 4, 2], [4, 2, 1]]]


def test_conll05(tar, tmp_path):
    props = b"- (A0*\n- *)\nbark (V*)\n- *\n- *\n- *\n\n"
    files = {"words/test.wsj.words.gz": b"the\ndogs\nbark\nat\nus\n.\n\n", "props/test.wsj.props.gz": props}
    path = tar({f"conll05st-release/test.wsj/{name}": gzip.compress(content) for name, content in files.items()})
    listings = {"words": "<unk> the dogs bark at", "verbs": "run bark", "tags": "B-A0 I-A0 B-V O", "vectors": ""}
    for name, entries in listings.items():
        (tmp_path / name).write_text("\n".join(entries.split()))
    dataset = text.Conll05st(path, *(str(tmp_path / name) for name in listings))
    ((words, *context, verb, mask, tags),) = samples(dataset)
    assert (words, context, verb) == ([1, 2, 3, 4, 0, 0], [[word] * 6 for word in (1, 2, 3, 4, 0)], [1] * 6)
    assert mask == [1, 1, 1, 1, 1, 0]
    assert tags == [dataset.get_dict()[2][tag] for tag in ["B-A0", "I-A0", "B-V", "O", "O", "O"]]


def test_no_file_and_no_download():
    with pytest.raises(AssertionError, match="download"):
        text.Imdb(download=False)
