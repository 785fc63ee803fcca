import pytest

from devtools.coverage import main

SOURCE = '''
def works(x):
    if x is None:
        raise ValueError
    return x

def returns_early(x):
    if x:
        return x
    raise ValueError

def refuses(x):
    """Says no."""
    message = "no"
    raise NotImplementedError(message)

class Refusing:
    def __init__(self):
        raise NotImplementedError

class Tensor:
    shape = property(lambda self: [])

    @property
    def layout(self):
        raise NotImplementedError

pi = 3.14
'''
LISTING = {
    "paddle": ["works", "returns_early", "refuses", "Refusing", "pi", "absent", "XPUPlace"],
    "paddle.Tensor": ["shape", "layout"],
    "paddle.nn.functional": ["relu"],
}


@pytest.fixture
def coverage(tmp_path, monkeypatch):
    (tmp_path / "partial_toy.py").write_text(SOURCE)
    monkeypatch.syspath_prepend(tmp_path)
    return lambda *arguments: main(arguments, "partial_toy", LISTING, tmp_path / "coverage.md")


def test_names_that_only_raise_do_not_count(coverage, tmp_path):
    assert coverage() == 0
    page = (tmp_path / "coverage.md").read_text()
    assert "4 of Paddle's 10 public names" in page
    assert "| `paddle` | 3 | 7 |\n| `paddle.Tensor` | 1 | 2 |\n| `paddle.nn.functional` | 0 | 1 |" in page
    assert "- Not implemented yet: `refuses`, `Refusing`, `absent`\n- Needs Kunlunxin XPU hardware: `XPUPlace`" in page


def test_check_tells_a_stale_page(coverage, tmp_path):
    assert coverage("--check") == 1
    coverage()
    assert coverage("--check") == 0
    (tmp_path / "coverage.md").write_text("old")
    assert coverage("--check") == 1


def test_a_query_writes_nothing(coverage, tmp_path, capsys):
    coverage("-k", "Tensor")
    assert capsys.readouterr().out == "paddle.Tensor: 1/2 work\n    not implemented yet: layout\n"
    assert not (tmp_path / "coverage.md").exists()


def test_the_part_that_is_written_by_hand_stays(coverage, tmp_path):
    (page := tmp_path / "coverage.md").write_text("old\n\n## Paddle's own tests\n\nMost pass.\n")
    coverage()
    assert page.read_text().startswith("# Coverage")
    assert page.read_text().endswith("\n\n## Paddle's own tests\n\nMost pass.\n")
