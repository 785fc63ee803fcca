"""The kernels and write rules for functions above `_optypes`. They are loaded when an op type or a rule is missed."""

from . import collectives, incubate, saving, static
