"""Recurrent layers, attention, the Transformer and decoding."""

from __future__ import annotations

from typing import Any

from devtools.fuzz import FULL_FLOATS, INDICES, Draw, known, recipe, snippet

F = "paddle.nn.functional."
# Builds a layer with seeded weights, and gives its results, gradients, state and printed form.
LAYER = """
with paddle.utils.unique_name.guard():
    layer = {build}
rng = np.random.default_rng(0)
for parameter in layer.parameters():
    parameter.set_value(rng.uniform(-0.7, 0.7, parameter.shape).astype("float32"))
out = {call}
total = sum((leaf * leaf).sum() + leaf.sum() for leaf in paddle.utils.flatten(out))
gradients = paddle.grad([total], layer.parameters(), retain_graph=True)
return out, gradients, [(key, value.name) for key, value in layer.state_dict().items()], repr(layer)
"""


def layer(name: str, build: str = "", call: str = "layer(*inputs)") -> Any:
    """A snippet for a layer, which is by default built from `settings` and called with `inputs`."""
    body = LAYER.format(build=build or f"paddle.nn.{name}(**settings)", call=call)
    return snippet(f"nn.{name}", body, invalid=0, tol=2e-4)


def _floats(draw: Draw, *shape: int, dtype: str = "float32") -> Any:
    return draw.array(draw.rng.uniform(-1, 1, shape), dtype)


def _sequence(draw: Draw, cells: int | None, sizes: list[int]) -> tuple[dict, list]:
    """The settings and inputs of a recurrent layer with two features, and with states of these sizes."""
    batch, steps, time_major = draw.int(1, 3), draw.int(1, 4), draw.bool()
    x = _floats(draw, *([steps, batch] if time_major else [batch, steps]), 2)
    states = tuple(_floats(draw, *([cells] if cells else []), batch, size) for size in sizes)
    lengths = draw.array(draw.rng.integers(draw.int(0, 1), steps + 1, batch), draw.dtype(INDICES))
    given = [draw.choice([None, states if len(states) > 1 else states[0]]), draw.choice([None, lengths])]
    return {"time_major": time_major}, [x, *given]


def _stack(draw: Draw, sizes: list[int], **more: Any) -> dict:
    depth, directions = draw.int(1, 2), draw.int(1, 2)
    settings, inputs = _sequence(draw, depth * directions, sizes)
    shape = {"input_size": 2, "hidden_size": 3, "num_layers": depth}
    direction = "forward" if directions == 1 else "bidirect"
    return {"settings": {**shape, "direction": direction, **settings, **more}, "inputs": inputs}


@layer("SimpleRNN")
def simple_rnn(draw: Draw) -> dict:
    return _stack(draw, [3], activation=draw.choice(["tanh", "relu"]))


@layer("GRU")
def gru(draw: Draw) -> dict:
    return _stack(draw, [3])


@layer("LSTM")
def lstm(draw: Draw) -> dict:
    projection = draw.choice([0, 0, 2])
    return _stack(draw, [projection or 3, 3], proj_size=projection)


@layer("RNN", "paddle.nn.RNN(getattr(paddle.nn, cell)(2, 3), **settings)")
def rnn(draw: Draw) -> dict:
    cell = draw.choice(["SimpleRNNCell", "GRUCell", "LSTMCell"])
    settings, inputs = _sequence(draw, None, [3, 3] if cell == "LSTMCell" else [3])
    return {"cell": cell, "settings": {**settings, "is_reverse": draw.bool()}, "inputs": inputs}


@layer("BiRNN", "paddle.nn.BiRNN(paddle.nn.GRUCell(2, 3), paddle.nn.SimpleRNNCell(2, 3), **settings)")
def birnn(draw: Draw) -> dict:
    settings, inputs = _sequence(draw, None, [3, 3])
    return {"settings": settings, "inputs": inputs}


def _mask(draw: Draw, queries: int, keys: int) -> Any:
    shape = draw.choice([[queries, keys], [2, 1, 1, keys], [2, 2, queries, keys], [keys]])
    allowed = draw.rng.random(shape) < 0.6
    masks = [draw.array(allowed, "bool"), draw.array(allowed, "int64"), _floats(draw, *shape)]
    return draw.choice([None, *masks, draw.array((allowed - 1) * 1e9, "float32", grad=False)])


CACHED = "layer(*inputs, cache=cache and layer.gen_cache(*inputs[1:used], type=getattr(layer, cache)))"


@layer("MultiHeadAttention", call=CACHED)
def multi_head_attention(draw: Draw) -> dict:
    queries, keys, key_size, value_size = (draw.int(1, 4) for _ in range(4))
    settings = {
        "kdim": key_size,
        "vdim": value_size,
        "need_weights": draw.bool(),
        "bias_attr": draw.choice([None, False]),
    }
    inputs = [_floats(draw, 2, queries, 4), _floats(draw, 2, keys, key_size), _floats(draw, 2, keys, value_size)]
    return {
        "settings": {"embed_dim": 4, "num_heads": 2, **settings},
        "inputs": [*inputs, _mask(draw, queries, keys)],
        **draw.choice([{"cache": None}, {"cache": "Cache", "used": 2}, {"cache": "StaticCache", "used": 3}]),
    }


def _block(draw: Draw, parts: int) -> dict:
    return {
        "d_model": 4,
        "nhead": 2,
        "dim_feedforward": 5,
        "dropout": 0.0,
        "activation": draw.choice(["relu", "gelu"]),
        "normalize_before": draw.bool(),
        "bias_attr": draw.choice([None, False, [draw.bool() for _ in range(parts)]]),
    }


WITH_CACHE = "layer(*inputs, cache=layer.gen_cache(inputs[{}]) if cached else None)"


@layer(
    "TransformerEncoder",
    "paddle.nn.TransformerEncoder(paddle.nn.TransformerEncoderLayer(**settings), 2)",
    WITH_CACHE.format(0),
)
def encoder(draw: Draw) -> dict:
    settings = {**_block(draw, 2), "layer_norm_eps": draw.choice([1e-5, 1e-3])}
    return {"settings": settings, "inputs": [_floats(draw, 2, 3, 4), _mask(draw, 3, 3)], "cached": draw.bool()}


@layer(
    "TransformerDecoder",
    "paddle.nn.TransformerDecoder(paddle.nn.TransformerDecoderLayer(**settings), 2)",
    WITH_CACHE.format(1),
)
def decoder(draw: Draw) -> dict:
    inputs = [_floats(draw, 2, 3, 4), _floats(draw, 2, 2, 4), _mask(draw, 3, 3), _mask(draw, 3, 2)]
    return {"settings": _block(draw, 3), "inputs": inputs, "cached": draw.bool()}


@layer("Transformer")
def transformer(draw: Draw) -> dict:
    settings = {**_block(draw, draw.int(1, 3)), "num_encoder_layers": draw.int(1, 2), "num_decoder_layers": 1}
    masks = _mask(draw, 3, 3), _mask(draw, 2, 2), _mask(draw, 2, 3)
    return {"settings": settings, "inputs": [_floats(draw, 2, 3, 4), _floats(draw, 2, 2, 4), *masks]}


def _heads(draw: Draw, groups: int) -> dict:
    queries, keys, heads, size, dtype = (
        draw.int(1, 4),
        draw.int(1, 4),
        draw.int(1, 2),
        draw.int(1, 4),
        draw.dtype(FULL_FLOATS),
    )
    key, value = (_floats(draw, 2, keys, heads, size, dtype=dtype) for _ in range(2))
    return {"query": _floats(draw, 2, queries, heads * groups, size, dtype=dtype), "key": key, "value": value}


@recipe(F + "scaled_dot_product_attention")
def scaled_dot_product_attention(draw: Draw) -> dict:
    call = _heads(draw, draw.int(1, 2))
    shape = [*draw.choice([[], [1], [2, 1]]), call["query"].shape[1], call["key"].shape[1]]
    allowed = draw.rng.random(shape) < 0.6
    allowed[..., 0] = True
    mask = draw.choice([None, draw.array(allowed, "bool"), _floats(draw, *shape, dtype=call["query"].dtype)])
    dropout = draw.choice([{"dropout_p": 0.0}, {"dropout_p": 0.5, "training": False}])
    return {**call, **dropout, "attn_mask": mask, "scale": draw.choice([None, 0.3]), "backend": None}


@snippet("flash_attention", F + "flash_attention.flash_attention(query, key, value, 0.0, causal, weights)", invalid=0)
def flash_attention(draw: Draw) -> dict:
    return {**_heads(draw, 1), "causal": draw.bool(), "weights": draw.bool()}


@recipe(F + "flash_attn_qkvpacked")
def flash_attn_qkvpacked(draw: Draw) -> dict:
    qkv = _floats(draw, 2, draw.int(1, 3), *draw.choice([(3, 1), (3, 2), (4, 1)]), 2)
    return {"qkv": qkv, "dropout": 0.0, "fixed_seed_offset": None, "rng_name": ""}


@recipe(F + "gather_tree")
def gather_tree(draw: Draw) -> dict:
    shape, dtype = draw.shape(3, empty=False), draw.dtype(INDICES)
    return {"ids": draw.tensor(shape, dtype), "parents": draw.indices(shape[2], shape, dtype, negative=False)}


BEAM_SEARCH = """
cell, embedding, projection = paddle.nn.LSTMCell(2, 3), paddle.nn.Embedding(5, 2), paddle.nn.Linear(3, 5)
rng = np.random.default_rng(seed)
for parameter in [*cell.parameters(), *embedding.parameters(), *projection.parameters()]:
    parameter.set_value(rng.normal(size=parameter.shape).astype("float32"))
decoder = paddle.nn.BeamSearchDecoder(cell, 0, 1, beams, embedding, projection)
return paddle.nn.dynamic_decode(decoder, states, **settings)
"""
COUNTDOWN = """
class Countdown(paddle.nn.decode.Decoder):
    def initialize(self, inits):
        return inits, [inits * 2], inits[:, 0] < -0.5

    def step(self, time, inputs, states):
        return {"time": time.astype("float32") + inputs}, [states[0] + 1], inputs - 0.4, inputs[:, 0] < 0

return paddle.nn.dynamic_decode(Countdown(), start, **settings)
"""


def _decoding(draw: Draw) -> dict:
    flags = {name: draw.bool() for name in ("output_time_major", "impute_finished", "return_length")}
    return {"max_step_num": draw.int(0, 5), **flags}


@snippet("nn.BeamSearchDecoder", BEAM_SEARCH, invalid=0)
def beam_search(draw: Draw) -> dict:
    batch = draw.int(1, 3)
    states = _floats(draw, batch, 3), _floats(draw, batch, 3)
    return {"seed": draw.int(0, 99), "beams": draw.int(1, 3), "states": states, "settings": _decoding(draw)}


@snippet("nn.dynamic_decode", COUNTDOWN, invalid=0)
def dynamic_decode(draw: Draw) -> dict:
    return {"start": _floats(draw, draw.int(2, 4), 2), "settings": _decoding(draw)}


def _reverses_from_given_states(found: Any) -> bool:
    _, states, lengths = found.args["inputs"]
    return found.args["settings"]["direction"] == "bidirect" and states is not None and lengths is not None


known(
    "SimpleRNN|GRU|LSTM",
    "Paddle's fused CPU backward disagrees with its own cells in the reverse direction, given states and lengths",
    when=lambda found: _reverses_from_given_states(found) and (found.kind == "gradient" or found.paddle[:3] == "[1]"),
)
known(
    "SimpleRNN|GRU|LSTM|RNN|BiRNN|flash_attention|flash_attn_qkvpacked|scaled_dot_product_attention",
    "torch's kernels keep their inputs and outputs for the backward",
    kind="write",
)
known(
    "flash_attention_v3_varlen|flash_attn_varlen_qkvpacked|flashmask_attention|sparse_attention",
    "Paddle has them only on a GPU",
    when=lambda found: found.kind in ("accepts", "exception"),
)
known("dynamic_decode", "Paddle trips when nothing is left to decode", when=lambda found: "NoneType" in found.paddle)
