"""The kernels under ProgramDesc's names, for the op types that PIR lacks or has in another form."""

from . import arithmetic, detection, layers, quantized, sequences, tensors
