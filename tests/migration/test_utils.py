"""paddle.utils, apart from downloads."""

import collections
import math

import pytest

import paddle

utils = paddle.utils
Point = collections.namedtuple("Point", "x y")


def test_nests_flatten_by_sorted_key_and_keep_their_types():
    nest = {"b": Point(1, "text"), "a": [2, (3, None)]}
    assert utils.flatten(nest) == [2, 3, None, 1, "text"]
    packed = utils.pack_sequence_as(nest, list(range(5)))
    assert packed == {"a": [0, (1, 2)], "b": (3, 4)} and list(packed) == ["b", "a"] and packed["b"].y == 4
    assert utils.map_structure(max, {"b": 1, "a": [5]}, {"a": [3], "b": 4}) == {"a": [5], "b": 4}
    with pytest.raises(ValueError):
        utils.pack_sequence_as(nest, [1])


@pytest.mark.parametrize(
    "first, second, error",
    [
        ([0], (0,), TypeError),
        ([0], [0, 0], ValueError),
        ([[0], 0], [0, [0]], ValueError),
        ({"a": 0}, {"b": 0}, ValueError),
    ],
)
def test_different_structures(first, second, error):
    utils.assert_same_structure(first, utils.map_structure(str, first))
    with pytest.raises(error):
        utils.assert_same_structure(first, second)


def test_convert_to_list():
    assert utils.convert_to_list(3, 2, "size") == utils.convert_to_list((3, 3), 2, "size") == [3, 3]
    with pytest.raises(ValueError, match="size"):
        utils.convert_to_list([1, 2, 3], 2, "size")


def test_unique_names_start_afresh_in_a_guard():
    with utils.unique_name.guard():
        first = utils.unique_name.generate("fc")
        with utils.unique_name.guard("inner/"):
            inner = utils.unique_name.generate("fc")
        assert (first, inner, utils.unique_name.generate("fc")) == ("fc_0", "inner/fc_0", "fc_1")


def test_deprecated_levels(recwarn):
    def old():
        """Gives one."""
        return 1

    assert utils.deprecated()(old)() == utils.deprecated(since="9.0", level=1)(old)() == 1
    assert not recwarn
    marked = utils.deprecated(update_to="paddle.new", since="2.0.0", level=1)(old)
    with pytest.warns(UserWarning, match="deprecated since 2.0.0.*paddle.new"):
        assert marked() == 1
    assert "paddle.new" in marked.__doc__ and marked.__doc__.endswith("Gives one.")
    with pytest.raises(RuntimeError, match="has been deprecated"):
        utils.deprecated(level=2)(old)()


def test_try_import():
    assert utils.try_import("math") is math
    with pytest.raises(ImportError, match="pip install no_such_module"):
        utils.try_import("no_such_module")


def test_require_version():
    utils.require_version("2.0", paddle.__version__)
    for bounds in (["10.0"], ["2.0", "3.3"]):
        with pytest.raises(Exception, match="VersionError"):
            utils.require_version(*bounds)
    with pytest.raises(ValueError):
        utils.require_version("2.0-rc")


def test_run_check(capsys):
    utils.run_check()
    assert "works" in capsys.readouterr().out


@pytest.mark.known_difference("Paddle compiles the sources")
def test_custom_operators_are_refused():
    from paddle.utils.cpp_extension import load

    with pytest.raises(NotImplementedError, match="C\\+\\+ operators"):
        load(name="relu", sources=["relu.cc"])
