"""What `port` makes of single lines: the text that its owner reads, and that the text computes the same."""

import sys
import textwrap
import types

import numpy as np
import pytest
import torch

import paddle
from paddle_compat import to_torch
from paddle_compat.migrate.port import library
from paddle_compat.migrate.port.rewriting import Rewriter
from paddle_compat.migrate.port.selecting import Selection
from paddle_compat.migrate.port.source import Source
from paddle_compat.migrate.port.watching import Notes

HEAD = "import numpy as np\nimport paddle\nimport paddle.nn.functional as F\nfrom paddle import nn\n\n\n"
X = np.arange(24, dtype="float32").reshape(2, 3, 4) / 7 - 1


def port(body, runs=True, data=b""):
    """The ported text of `f(x, flag=False)`, its marks, and both functions."""
    is_file, data = bool(data), data or f"{HEAD}def f(x, flag=False):\n{textwrap.indent(body, '    ')}\n".encode()
    notes, module = Notes(), types.ModuleType("sample")
    exec(notes.compile("sample", "sample", data), vars(module))
    if runs:
        module.f(paddle.to_tensor(X))
    notes.files.clear()
    source, selection = Source("sample", module, data, notes), Selection(notes, "")
    selection.choose(source)
    rewriter = Rewriter(source, selection)
    text, marks = rewriter.module()
    helpers, scope = types.ModuleType(library.MODULE), {}
    exec(library.helper_module([name.rpartition(".")[2] for name in rewriter.named]), vars(helpers))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, library.MODULE, helpers)
        exec(text, scope)
    return source.saved(text) if is_file else text, marks, module.f, scope["f"]


LINES = {
    "return x.transpose([0, 2, 1])": "return x.permute(0, 2, 1)",
    "return paddle.concat([x, x], axis=-1)": "return torch.cat([x, x], dim=-1)",
    "return x.reshape([0, -1])": "return x.reshape(x.shape[0], -1)",
    "return (x + 1).reshape([0, -1])": "return reshape(x + 1, [0, -1])",
    "return paddle.add(x, x) * 2": "return (x + x) * 2",
    "return paddle.subtract(x, x - 1).astype('int64')": "return (x - (x - 1)).to(torch.int64)",
    "return x.reshape(\n    len(x) * 3,\n    x.shape[2],\n)": "return x.reshape(len(x) * 3, x.shape[2])",
    "a, b = x.split(2, 2)\nreturn a * b": "a, b = x.tensor_split(2, dim=2)",
    "all = [nn.ReLU(), nn.Tanh()]\nreturn nn.Sequential(*all)(x)": "nn.Sequential(*all)(x)",
    "return nn.Sequential(*[('a', nn.ReLU())])(x)": "return sequential(",
    "ys = {'0': x}\nys[str(0)] += 1\nreturn x": "ys[str(0)] = ys[str(0)] + 1",
    "return x.argmax(1, dtype='int32')": "return x.argmax(dim=1).to(torch.int32)",
    "return x.argmin(1, keepdim=True)": "return x.argmin(dim=1, keepdim=True)",
    "y = x.sum()\nreturn y.argmin(0, keepdim=True)": "return torch.argmin(y[None], dim=0, keepdim=True)",
    "return paddle.to_tensor([len(x)] * 2, place=paddle.CPUPlace())": 'device=torch.device("cpu"))',
    "return paddle.to_tensor(x, 'float64', paddle.CPUPlace())": 'to_tensor(x, torch.float64, torch.device("cpu")',
    "return x.max(axis=1)": "return x.amax(1)",
    "return paddle.split(x, 2, axis=2)[1]": "return list(torch.tensor_split(x, 2, dim=2))[1]",
    "return F.softmax(x)": "return F.softmax(x, dim=-1)",
    "return x + paddle.ones([4])": "return x + torch.ones([4], device=x.device)",
    "return x.reshape(x.shape[:-1] + [2, 2])": "return x.reshape(list(x.shape[:-1]) + [2, 2])",
    "return x * (x.shape == [2, 3, 4])": "return x * (list(x.shape) == [2, 3, 4])",
    "return x[:, ::-1] / x.size": "return x.flip(1) / x.numel()",
    "y = x\ny += 1\nreturn x": "y = y + 1",
    "ys = [x]\nys += [x]\nreturn ys[1]": "ys += [x]",
    "return paddle.to_tensor(x.numpy().transpose([1, 0, 2]))": ".transpose([1, 0, 2])",
    "if paddle.in_dynamic_mode():\n    return x\nelse:\n    return paddle.static.Print(x)": "False):\n    return x\n",
    "nn = 2\nreturn paddle.nn.ReLU()(x) * nn": "return torch.nn.ReLU()(x) * nn",
    "init = 2\nreturn nn.Linear(4, 4)(x * 0) * init": "port_helpers.init(nn.Linear(4, 4))",
    "fc = nn.Linear(4, 2)\nfc.weight.set_value(x[0, :2].T)\nreturn fc(x)": "set_value(weight_of(fc), x[0, :2].T)",
    "s = '长度'; return paddle.exp(x)  # 注释": "s = '长度'; return torch.exp(x)  # 注释",
    "return paddle.sum(\n    x,  # why\n    axis=1,\n)": "# why\n    return torch.sum(x, 1)",
}


@pytest.mark.parametrize("line", LINES)
def test_a_line_that_ran(line):
    text, marks, original, ported = port(line)
    assert LINES[line] in text and not marks
    assert "paddle" not in text
    torch.testing.assert_close(ported(torch.tensor(X)), to_torch(original(paddle.to_tensor(X))))


@pytest.mark.parametrize(
    "line",
    [
        "return F.relu(x).transpose([2, 0, 1]).flatten(1).max(axis=0)",
        "y = x * 2\nz = y\nz += 1\nreturn paddle.matmul(y, z, transpose_y=True)",
        "return np.float32(2) * paddle.to_tensor(np.ones((2, 3)).transpose([1, 0]).max(1))",
        "n, c, w = paddle.shape(x)\nreturn x.reshape([n * c, w // 2, 2])",
    ],
)
def test_a_line_that_did_not_run(line):
    _, marks, original, ported = port(line, runs=False)
    assert not marks
    torch.testing.assert_close(ported(torch.tensor(X)), to_torch(original(paddle.to_tensor(X))))


@pytest.mark.parametrize(
    ("branch", "reason"),
    [
        ("if flag:\n    x = paddle.median(x)", "paddle.median has no translation"),
        ("x = x.median() if flag else x", "Tensor.median has no translation"),
        ("if flag and paddle.median(x):\n    x = x + 1", "paddle.median has no translation"),
        ("if flag:\n    x = paddle.add(x, x, alpha=2)", "the argument `alpha` of paddle.add has no translation"),
        (
            "if flag:\n    flag.all[flag.next()] += x",
            "torch's `+=` would write into a tensor that may have other names",
        ),
        ("if flag:\n    x = flag.thing.max(1) + np.pi", "`max` is called on what may or may not be a tensor"),
    ],
)
def test_what_has_no_certain_translation_is_marked_and_raises_when_reached(branch, reason):
    text, (mark,), _, ported = port(f"{branch}\nreturn x")
    assert (mark.reason, mark.ran) == (reason, False)
    assert f"# PORT: {reason}" in text.split("\n")[mark.line - 1]
    assert ported(torch.ones(1)) == 1
    with pytest.raises(NotImplementedError, match="Not ported"):
        ported(torch.ones(1), True)


def test_a_setting_is_not_fixed_to_the_value_that_it_had():
    _, _, original, ported = port(
        "mode = 'bilinear' if flag else 'nearest'\nreturn F.interpolate(x[None], [5, 1], mode=mode)"
    )
    torch.testing.assert_close(ported(torch.tensor(X), True), to_torch(original(paddle.to_tensor(X), True)))


def test_stopping_the_gradient_reaches_every_name_of_a_tensor():
    *_, ported = port("ys = [x * 2, x * 3]\nfor y in ys[:1]:\n    y.stop_gradient = True\nreturn ys[0] + ys[1]")
    x = torch.ones(1, requires_grad=True)
    ported(x).backward()
    assert x.grad == 3


def test_a_test_of_its_class_tells_the_layout_of_a_weight():
    text = port("return x\nif isinstance(flag, nn.Conv2D):\n    x = flag.weight\nx = flag.weight * 2")[0]
    assert "x = flag.weight\n    x = weight_of(flag) * 2" in text


def test_an_override_is_called_as_before_or_marked():
    body = """class Doubled(nn.MultiHeadAttention):
    def _prepare_qkv(self, query, key, value, cache=None):
        return super()._prepare_qkv(query * 0, key * 0, value * 0, cache)
return Doubled(4, 2)(x)"""
    _, marks, _, ported = port(body)
    assert not marks and not ported(torch.tensor(X)).any()
    (mark,) = port("class Own(nn.LSTMCell):\n    def get_initial_states(self, *args):\n        return x, x\nreturn x")[
        1
    ]
    assert "has no `get_initial_states` to override" in mark.reason


def test_suppression_in_both_of_its_spellings():
    boxes = "paddle.concat([x[..., :2], x[..., :2] + 1], -1), x.transpose([0, 2, 1]), None"
    named = "'score_threshold', -0.5, 'nms_top_k', 9, 'keep_top_k', 5, 'nms_threshold', 0.2, 'normalized', True"
    for call in (
        f"_C_ops.multiclass_nms3({boxes}, -0.5, 9, 5, 0.2, True, 1.0, 0)",
        f"_legacy_C_ops.multiclass_nms3({boxes}, {named}, 'nms_eta', 1.0, 'background_label', 0)",
    ):
        _, marks, original, ported = port(f"return paddle.{call} if paddle.framework.in_dynamic_or_pir_mode() else x")
        assert not marks
        torch.testing.assert_close(ported(torch.tensor(X)), to_torch(original(paddle.to_tensor(X))))


SAVED = """{0}; 名 = '长', {1}.Tensor

\f
def f(x):
\ts = '长度\u3000'; y = {1}.abs(x)  # 绝对值
\tif s:
\t\t{2}
\treturn (s, y \\
\t\t+ {1}.exp(x))[1]"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("start", "encoding"), [("", "utf-8"), ("", "utf-8-sig"), ("# coding: gbk\n", "gbk")])
def test_a_file_stays_as_it_was_saved(start, encoding, newline):
    before, after = (
        (start + text).replace("\n", newline).encode(encoding)
        for text in (
            SAVED.format("import paddle", "paddle", "y += x.max(axis=0)"),
            SAVED.format("import torch\npass", "torch", "y = y + x.amax(0)") + "\n",
        )
    )
    saved, _, original, ported = port("", data=before)
    assert saved == after
    torch.testing.assert_close(ported(torch.tensor(X)), to_torch(original(paddle.to_tensor(X))))
