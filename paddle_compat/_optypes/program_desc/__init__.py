"""The op types of ProgramDesc: Paddle 1 and 2. Most are PIR's under other names, and the rest have a function each."""

from . import arithmetic, detection, layers, quantized, renamed, sequences, tensors
