"""A program in Paddle's vocabulary: ops with a type, slots and attributes. These are the objects behind `.desc`.

A block is two lists. Its instructions are what runs, and its ops are what a script reads and edits. Each is made from
the other when it is needed: recorded instructions are described, and loaded or edited ops are compiled. An op that only
describes an instruction does not run, so looking at a program changes neither its results nor its speed.
"""

from .block import BlockDesc
from .op import EMPTY, LABELS, AttrType, OpDesc, OpRole, as_attribute
from .program import ProgramDesc
from .variable import VarDesc
