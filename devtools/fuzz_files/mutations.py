"""For each format, a change that leaves most of a file well formed, so that it gets past the first checks."""

from __future__ import annotations

import contextlib
import copy
import functools
import json
import pickle
import pickletools
import struct
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from paddle_compat._formats.pickled_types import ALLOWED
from paddle_compat._formats.schema import message

_INTEGERS = (0, 1, -1, 2, -2, 3, 7, 13, 63, 64, 65, 255, 10**5, 10**9, 2**31 - 1, -(2**31), 2**40, 2**62, -(2**63))
_TEXTS = ("", "x", "../x", "/x", "\0", "模型", "O8", "V0", "U99999999", "(999999999,)f8", "@EMPTY@")
_ODD = (None, True, 0.5, float("nan"), float("inf"), [], {}, [[]], [-1] * 70)
_GLOBALS = [f"c{module}\n{name}\n".encode() for module, names in ALLOWED.items() for name in names]
_OPCODES = [opcode.code.encode("latin1") for opcode in pickletools.opcodes]


def of_bytes(data: bytes, random: Random) -> bytes:
    """What disks and downloads do, and an odd number in any place."""
    at, length = random.randrange(len(data)), random.choice((1, 4, 8))
    number = (random.choice(_INTEGERS) % 256**length).to_bytes(length, "little")
    flipped = bytes([data[at] ^ 1 << random.randrange(8)])
    middle, skipped = random.choice([(number, length), (flipped, 1), (b"", length), (number, 0), (b"", len(data))])
    return data[:at] + middle + data[at + skipped :]


@functools.cache
def _instructions(data: bytes) -> tuple[bytes, ...]:
    starts = [position for _, _, position in pickletools.genops(data)]
    pieces = (data[start:end] for start, end in zip(starts, [*starts[1:], None]))
    return tuple(piece for piece in pieces if not piece.startswith(pickle.FRAME))


def of_pickle(data: bytes, random: Random) -> bytes:
    """Replace, insert, drop or repeat whole instructions."""
    pieces = list(_instructions(data))
    for _ in range(random.choice((1, 1, 2, 4))):
        at = random.randrange(1, len(pieces))
        value = random.choice((*_INTEGERS, *_TEXTS, *_ODD, b"", ()))
        new = random.choice(
            [
                pickletools.optimize(pickle.dumps(value, 3))[2:-1],
                pickletools.optimize(pickle.dumps(random.choice(_INTEGERS), 3))[2:-1],
                random.choice([piece for piece in pieces if piece[:1] == pieces[at][:1]]),
                random.choice(pieces),
                random.choice(_GLOBALS),
                random.choice(_OPCODES) + struct.pack("<q", random.choice(_INTEGERS))[: random.choice((0, 1, 4, 8))],
                pickle.BINGET + bytes([random.randrange(40)]),
                pieces[at] + random.choice((pickle.TUPLE1, b"q\xff" + b"h\xff\x86")) * random.choice((1, 70, 600)),
                b"",
            ]
        )
        pieces[at : at + (random.random() < 0.8)] = [new]
    return b"".join(pieces)


def of_records(data: bytes, random: Random) -> bytes:
    """A record with odd levels, dtype or sizes before the old data."""
    small = functools.partial(random.choice, (0, 1, 2, 3, random.choice(_INTEGERS)))
    levels = [struct.pack("<qq", random.choice((8, 8, small())), small()) for _ in range(random.choice((0, 0, 1, 2)))]
    sizes = [small() for _ in range(random.choice((0, 1, 2, 3, 70)))]
    description = message("TensorDesc")(data_type=random.randrange(-1, 40), dims=sizes).SerializeToString()
    head = struct.pack("<IQ", 0, len(levels)) + b"".join(levels) + struct.pack("<Ii", 0, len(description))
    return head + description + data[-random.choice((1, 2, 4, 8, 16, 24)) :]


def _places(tree: Any) -> Iterator[tuple[Any, Any]]:
    for key in tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ():
        yield tree, key
        yield from _places(tree[key])


def of_json(data: bytes, random: Random) -> bytes:
    """Drop or repeat a node, or give it an odd value or that of another node with its key."""
    places = list(_places(tree := json.loads(data)))
    for parent, key in random.sample(places, random.choice((1, 1, 2, 3))):
        with contextlib.suppress(LookupError):  # An earlier change may have removed the place.
            old, action = parent[key], random.random()
            if action < 0.1:
                del parent[key]
            elif action < 0.2 and isinstance(parent, list):
                parent.insert(random.randrange(len(parent)), copy.deepcopy(old))
            elif action < 0.55:
                parent[key] = copy.deepcopy(random.choice([owner for owner, one in places if one == key])[key])
            else:
                parent[key] = random.choice(_INTEGERS if type(old) is int else (*_INTEGERS[:3], *_TEXTS, *_ODD))
    return json.dumps(tree).encode()


def of_safetensors(data: bytes, random: Random) -> bytes:
    """Change the JSON header, and keep its length right."""
    end = 8 + int.from_bytes(data[:8], "little")
    header = of_json(data[8:end], random)
    return struct.pack("<Q", len(header)) + header + data[end:]


def _fields(owner: Any) -> Iterator[tuple[Any, Any, Any]]:
    for field, value in owner.ListFields():
        yield owner, field, value
        if field.message_type:
            for inner in value if hasattr(value, "add") else [value]:
                yield from _fields(inner)


def of_program_desc(data: bytes, random: Random) -> bytes:
    """Clear a field, drop or repeat an item, or give it an odd value or that of the same field elsewhere."""
    fields = list(_fields(program := message("ProgramDesc").FromString(data)))
    for owner, field, value in random.sample(fields, random.choice((1, 1, 2, 3))):
        is_list, action = hasattr(value, "extend"), random.random()
        other = random.choice([held for _, one, held in fields if one is field])
        with contextlib.suppress(ValueError, TypeError, IndexError):  # The value does not suit the field.
            new = random.choice(other) if is_list else other
            if action > 0.6 and not field.message_type:
                new = random.choice(_TEXTS if isinstance(new, str) else _INTEGERS)
            if action < 0.1:
                owner.ClearField(field.name)
            elif is_list and action < 0.25:
                del value[random.randrange(len(value))]
            elif is_list and (action < 0.4 or field.message_type):
                value.insert(random.randrange(len(value)), copy.deepcopy(new))
            elif is_list:
                value[random.randrange(len(value))] = new
            elif field.message_type:
                value.CopyFrom(copy.deepcopy(new))
            else:
                setattr(owner, field.name, new)
    return program.SerializeToString()


STRUCTURED: dict[str, Callable[[bytes, Random], bytes]] = {
    "pickle": of_pickle,
    "records": of_records,
    "safetensors": of_safetensors,
    "program_desc": of_program_desc,
    "pir": of_json,
}
