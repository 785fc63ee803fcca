"""ProgramDesc: a program's blocks, and its bytes."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING

from ..._alias import hooks
from .block import BlockDesc
from .op import OpDesc

if TYPE_CHECKING:
    from ..program import Program


class ProgramDesc:
    """A program's blocks, and its bytes. It can be made from bytes, from another one, or empty."""

    program: Program

    def __init__(self, source: Program | ProgramDesc | bytes = b"") -> None:
        if isinstance(source, bytes):
            self.parse_from_string(source)
        else:
            self.program = source.program.clone() if isinstance(source, ProgramDesc) else source

    def parse_from_string(self, data: bytes) -> None:
        """Become the program in these bytes."""
        parsed = hooks.descriptions().parse(data)
        if not hasattr(self, "program"):
            self.program = parsed
        self.program._become(parsed)

    def serialize_to_string(self, legacy_format: bool = False) -> bytes:
        """The content of a `.pdmodel` file. `legacy_format` is for Paddle 2.4 and earlier."""
        return hooks.descriptions().program_message(self.program, legacy_format).SerializeToString()

    def cached_hash_str(self) -> str:
        """A text that two programs share only if they are the same."""
        return hashlib.sha256(self.serialize_to_string()).hexdigest()

    def flush(self) -> None:
        """Bring the ops up to date with what was recorded."""
        for block in self.program.blocks:
            block.desc.ops()
        self.program._is_flushed = True

    def need_update(self) -> bool:
        """Whether the program has changed since it was last flushed or turned into bytes."""
        return not self.program._is_flushed

    def num_blocks(self) -> int:
        """How many blocks there are."""
        return self.program.num_blocks

    def block(self, index: int) -> BlockDesc:
        """The block with this index."""
        return self.program.block(index).desc

    def append_block(self, parent: BlockDesc) -> BlockDesc:
        """A new block inside `parent`."""
        return self.program._add_block(parent.id).desc

    def _targets(self, op_type: str) -> list[OpDesc]:
        ops = self.block(0).ops() if self.block(0).has_ops else []
        return sorted((op for op in ops if op.op_type == op_type), key=lambda op: op.attr("col"))

    def get_feed_target_names(self) -> list[str]:
        """What the feed ops write, by their columns."""
        return [op.output("Out")[0] for op in self._targets("feed")]

    def get_fetch_target_names(self) -> list[str]:
        """What the fetch ops read, by their columns."""
        return [op.input("X")[0] for op in self._targets("fetch")]

    def _version(self) -> int:
        own = 1008005 if self.program._is_fluid else 2006002
        return own if self.program._format_version is None else self.program._format_version

    def _set_version(self, version: int | None = None) -> None:
        self.program._format_version = version
