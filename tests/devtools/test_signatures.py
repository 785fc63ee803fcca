from devtools.signatures.__main__ import main

REFERENCE = '''
__version__ = "0.0.2"
def same(x, scale=1.0, *sizes, out=None): ...
def renamed(x, axis): ...
def swapped(x, y): ...
def default(x, keepdim=False): ...
def kind(x, name=None): ...
def meant(x): ...
def only_there(x): ...
def opaque(*args, **kwargs): ...
def documented(*args, **kwargs):
    """documented(arg0: int, mode: str = 'a') -> None"""
class Linear:
    def __init__(self, size, bias=True): ...
class Tensor:
    def sum(self, axis=None): ...
    def stubbed(*args, **kwargs): ...
'''
OURS = """
def same(x, scale=1, *shape, out=None): ...
def renamed(x, dim): ...
def swapped(y, x): ...
def default(x, keepdim=True): ...
def kind(x, *, name=None): ...
def meant(x, extra=None): ...
def opaque(x): ...
def documented(count, mode="b"): ...
class Linear:
    def __init__(self, size): ...
class Tensor:
    def sum(x, axis=None): ...
    def stubbed(x, blocking): ...
"""
LISTING = {
    "paddle": [
        "same",
        "renamed",
        "swapped",
        "default",
        "kind",
        "meant",
        "only_there",
        "opaque",
        "documented",
        "Linear",
    ],
    "paddle.Tensor": ["sum", "stubbed"],
}


def test_each_kind_of_difference_is_reported(toy, tmp_path, capsys):
    site = tmp_path / "site packages"
    (site / "paddle.py").write_text(REFERENCE)
    (site / "tensor").mkdir()
    (site / "tensor" / "tensor.pyi").write_text("class Tensor:\n    def stubbed(self, blocking: bool = ...): ...")
    (tmp_path / "signed_toy.py").write_text(OURS)
    known = [(r"paddle\.meant", "adds extra", "an older release had it")]

    assert main(["--paddle-python", str(toy), "--verbose"], "signed_toy", LISTING, known) == 1
    assert [line for line in capsys.readouterr().out.splitlines() if not line.startswith(" ")] == [
        "paddle.renamed: lacks axis; adds dim",
        "paddle.swapped: has another order",
        "paddle.default: keepdim has True, not False",
        "paddle.kind: name is keyword-only, not positional or keyword",
        "paddle.documented: mode has 'b', not 'a'",
        "paddle.Linear: lacks bias",
        "paddle.Tensor.stubbed: blocking has no default, not ...",
        "known x1: an older release had it",
        "not compared x1: Paddle's signature cannot be read paddle.opaque",
        "3/10 match",
    ]
    assert main(["--paddle-python", str(toy), "-k", "same|sum"], "signed_toy", LISTING, known) == 0
