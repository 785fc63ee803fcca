"""Every behaviour that differs between Paddle releases, as a named switch.

A program gets the meanings of its release. Unless that was asked for exactly, it may also use what others accepted.
`devtools/switches.py` checks the dates against a release that can be run. Those of 2.0 to 2.5 are from their source.
"""

from __future__ import annotations

from .._releases import choice, table

_CHOICE = choice.in_force()
VERSION = _CHOICE.version
FLAG = "--paddle-version"


def _since(release: str) -> bool:
    return _CHOICE.release in table.span(release)


has_reached = _since  # For `positions.inserted`, whose dates stand beside the signatures.


def _before(release: str) -> bool:
    return not _since(release)


def _accepted_before(release: str) -> bool:
    """Old code that later releases refuse, so that accepting it changes no result of theirs."""
    return not _CHOICE.is_exact or _before(release)


def _accepted_since(release: str) -> bool:
    return not _CHOICE.is_exact or _since(release)


# Modes and modules
WRITTEN_FOR_NUMPY_1 = _before("3.0")
STARTS_STATIC = _before("2.0")
DATA_STARTS_STATIC = _accepted_before("2.0")  # fluid scripts never call enable_static()
HAS_FLUID = _accepted_before("2.6")
FLUID_IS_PADDLE_1 = _before("2.0") or (HAS_FLUID and _since("2.6"))  # where the release has no fluid of its own
HAS_PY2_COMPAT = _accepted_before("2.5")  # paddle.compat.get_exception_message and its kin
JACOBIAN_OF_FUNCTION = _accepted_before("2.4")
OP_ERRORS_HAVE_ONE_CLASS = _before("2.0")  # EnforceNotMet
LOADER_HIDES_READER_ERRORS = _before("2.0") or _CHOICE.is_exact  # from_generator raises its own in their place
LOW_LEVEL_OPS_DROP_ARGUMENTS = _CHOICE.is_exact and _before("3.0")  # _C_ops reads none past its last parameter
PY_FUNC_GETS_DENSE_TENSORS = _before("2.0")  # which NumPy's functions take, and which have a LoD
UNKNOWN_DTYPE_IS_VALUE_ERROR = _before("2.0")  # fill_constant(dtype="uint4"); later, a TypeError
TORCH_SPELLINGS = _accepted_since("3.2")  # dim=, input=, x.reshape(2, 1)

# Tensors
COMPLEX_IS_A_PAIR = _before("2.0")  # a ComplexVariable, for the functions of the module paddle.complex
TO_VARIABLE_SHARES_ARRAY = _before("2.0")  # on the CPU, unless zero_copy=False
DTYPE_IS_VAR_TYPE = _before("3.0")
DTYPE_PRINTS_AS_ENUM = _before("2.1")  # VarType.FP32
DTYPE_EQUALS_VAR_TYPE = _accepted_before("3.0")
SHAPE_IS_LIST = _before("3.3")
SHAPE_IS_INT32 = _before("3.0")  # paddle.shape(x)
SCALARS_HAVE_ONE_AXIS = _before("2.5")  # x.sum() has shape [1]
SCALARS_TAKE_INDEX_ZERO = _accepted_before("2.6")  # loss.numpy()[0]
ELEMENTS_HAVE_ONE_AXIS = _before("2.6")  # vector[0] has shape [1]
HAS_SET_TO_1D_FLAG = _before("3.0")
HAS_RETAIN_GRAD_FLAG = _before("2.5")
HAS_STRIDES = _since("2.6")  # before, a slice or a transpose is a copy
KEEPS_GRADIENTS_OF_NON_LEAVES = _before("2.4")
BACKWARD_REPLACES_GRADIENTS = _before("2.0")  # later, it adds to them
GRAD_IS_ARRAY = _before("2.1")
TUPLE_STANDS_FOR_FIRST_TENSOR = _accepted_before("3.1")  # linear((x,), w)
TUPLE_DROPS_LATER_TENSORS = _before("3.1")  # linear((x, y), w)
SAME_DTYPE_ASTYPE_COPIES = _before("3.0")
DATA_IS_THE_TENSOR = _before("3.0")  # x.data is x, with its gradient
TO_CHANGES_THE_TENSOR = _before("3.0")  # x.to("float64") converts x itself
# A bug of every release, on the CPU. Only a script that asks for one exact release gets it.
ROI_GRADIENT_WIDENS_SMALL_BOXES = _CHOICE.is_exact
EMPTY_PARTS_GET_NO_GRADIENT = _before("3.1")  # concat; later, what an empty input came from gets zeros
BFLOAT16_CAST_TRUNCATES = _before("3.0")

# Arithmetic
MIXED_KINDS_TAKE_LEFT = _accepted_before("3.0")  # int64 + float32 is int64
MIXED_KINDS_ARE_REFUSED = _since("3.0")  # where we accept them all the same, a loss of data is warned of
ZERO_DIM_PROMOTES = _since("3.0")
DIVIDE_KEEPS_INTEGERS = _before("3.0")
INTEGER_OPERATORS_TRUNCATE = _before("2.0")  # for a tensor of -7, x / 2 is -3 and x % 2 is -1
INTEGER_TENSORS_DIVIDE_AS_INTEGERS = _before("2.3")  # x / y
FLOOR_DIVIDE_TRUNCATES = _before("2.5")  # -7 // 2 is -3
ROUND_HALVES_AWAY = _before("3.1")
CLIP_KEEPS_INTEGERS = _before("3.2")
CLIP_STOPS_GRADIENT_AT_BOUNDS = _before("3.1")
MAXIMUM_TIES_GO_TO_Y = _before("3.1")  # the gradient
BOOL_WITH_INT_STAYS_BOOL = _before("3.0")
FLOATS_EQUAL_WITHIN_1E_8 = _before("3.1")

# Shapes
CONCAT_TAKES_SCALARS = _accepted_before("2.5")  # concat([a.sum(), b.sum()]), when a sum had the shape [1]
CONCAT_SKIPS_EMPTY = _accepted_before("3.1")  # concat([x, zeros([0])])
EVERY_OP_TAKES_EMPTY = _accepted_since("3.1")
RESHAPE_ZERO_ALWAYS_COPIES = _before("3.0")  # later, 0 means 0 for an empty tensor
BACKWARD_SLICE_ENDS_AT_MINUS_ONE = _before("3.0")  # strided_slice to -1 with a negative stride reaches the front
WHERE_SCALARS_ARE_64_BIT = _before("3.2")  # where(c, x, 0.5) is float64
WHERE_CASTS_CONDITION = _accepted_before("3.0")  # when it has to broadcast
VSPLIT_TAKES_SIZES = _before("3.0")  # later, a list holds the positions of the cuts

# New tensors
DEFAULT_DTYPE_REACHES_FILLS = _since("2.6")  # before, zeros, ones, full, eye and linspace are float32 all the same
ARANGE_IS_INT64 = _before("2.5")  # arange(5.0)
UNIFORM_STARTS_AT_MINUS_ONE = _before("3.3")  # the default `min`
RANDOM_INTEGERS_DIVIDE = _before("3.0")  # --rng paddle: an older C++ library, which shows in ranges past 2**32
EMPTY_LIKE_TAKES_ARRAYS = _accepted_before("3.0")
FULL_IS_ALWAYS_FLOAT = _before("3.0")  # full([1], True)
ASSIGN_NARROWS_FLOAT64 = _before("3.0")  # assign(np.ones(1))

# Reductions
NONZERO_TUPLE_IS_2D = _before("3.1")  # nonzero(as_tuple=True) and where(condition) give [N, 1] tensors
MAX_TIES_GET_FULL_GRADIENT = _before("3.1")  # later, tied extremes share it
MAX_SKIPS_NAN = _before("3.0")
CUMSUM_KEEPS_INTEGERS = _before("3.2")  # later, narrow integers are summed as int64
SUM_KEEPS_INT32 = _before("2.2")
NANMEDIAN_KEEPS_AXES = _before("2.5")  # the default `keepdim`
NANMEDIAN_OF_NANS_HAS_GRADIENT = _since("3.2")
QUANTILE_IS_FLOAT64 = _since("2.4") and _before("3.0")
VARIANCE_OF_ONE_IS_ZERO = _before("3.1")
LSTSQ_ALWAYS_GIVES_RESIDUALS = _before("3.0")  # of a tall matrix; later, not with gelsy or at a lower rank
LU_INFO_HAS_AN_AXIS = _before("3.0")  # also for one matrix
COSINE_NORMS_SKIP_BROADCAST = _before("3.1")  # cosine_similarity, where an operand has one element along the axis
NORM_IS_ENTRYWISE = _before("3.0")  # norm(x, 1, [0, 1]) sums all elements
NORM_TAKES_ANY_ORDER = _accepted_before("3.0")  # norm(x, 3, [0, 1])

# Layers
LAYER_OPTIONS_BY_POSITION = _accepted_before("3.3")  # Conv2D(..., groups, padding_mode), LayerNorm(8, 1e-5, attr)
INITIALIZERS_TAKE_PROGRAM_SEED = _before("3.0")  # in dynamic mode too, afresh for each tensor
TAKES_INPLACE_ARGUMENT = _since("3.3")  # dropout and Dropout have it in the middle of their signatures
SILU_TAKES_INPLACE = _since("3.2")
TRUNCATION_IS_TWO_DEVIATIONS = _before("3.0")  # TruncatedNormal; later it is at the values a and b
BATCH_NORM_IGNORES_IS_TEST = _before("3.0")  # BatchNorm(is_test=True) still starts in training mode
SINGLE_SAMPLE_LIES_AT_START = _before("3.3")  # interpolate to a size of 1; later only in an image
EMBEDDING_TAKES_MAX_NORM = _since("3.0")  # in the position that sparse had
LINEAR_ADDS_BIAS_APART = _before("3.3")  # on a GPU, so that under auto_cast a float32 bias gives a float32 result
PRODUCTS_USE_TF32 = _since("2.0") and _before("3.1")  # on the GPUs that have it
FLUID_DROPOUT_FOLLOWS_LAST_MODE = _since("2.0") and _before("2.6")  # of any layer; in 1.8, whether gradients are on
LONE_FIELD_IS_LISTED = _before("2.1")  # a DataLoader's batch is [tensor]
# In the divisor of cross_entropy's mean, labels with a negative ignore_index count, except in these releases.
MEAN_SKIPS_EVERY_IGNORED_LABEL = _since("2.5") and _before("3.0")
MEAN_SKIPS_IGNORED_LABELS_BUT_MINUS_100 = _before("2.4")
THRESHOLDED_RELU_TAKES_VALUE = _since("3.0")
ZERO_PAD_PRINTS_AS_PAD = _since("3.3")
UPSAMPLE_FORMAT_FOLLOWS_RANK = _since("3.0")  # before, the layer's default is NCHW
DISTRIBUTIONS_CHECK_PROBABILITIES = not _accepted_since("3.0")  # Bernoulli and Geometric
LOSS_SCALE_MOVES_SOONER = _before("2.5")  # the defaults of GradScaler
POISSON_LOSS_CASTS_LABEL = _before("3.0")  # later, a wider label widens the loss

# Static graphs
LAYER_NORM_FLATTENS_STATISTICS = _before("2.6")  # the op's outputs Mean and Variance
POOL_OP_COUNTS_OVERHANG = _before("2.0")  # an average that is not exclusive divides by the whole window
GATHER_OP_OVERWRITES_GRADIENT = _before("2.0")  # of a row that is taken twice
MASK_CORNERS_ROUND_AWAY = _since("2.6")  # generate_mask_labels; before, a half was added and the rest cut off
MISH_OP_HAS_LOWER_THRESHOLD = _before("2.0")
OPTIMIZER_OPS_ARE_THE_FIRST = _before("2.0")  # adam, adadelta, lamb and lars_momentum changed their formulas
BRANCHES_MAY_DIFFER_IN_DTYPE = _accepted_before("3.0")
BATCH_NORM_NAMES_NO_RESERVE = _before("2.1") or FLUID_IS_PADDLE_1  # its result is then tmp_2, not tmp_3
# The release whose checks of arguments a program is built with. Those of the others are not known.
CHECKS_ARGUMENTS_AS = next((one for one in ("1.8", "2.6") if _CHOICE.is_exact and VERSION.startswith(one)), None)
CHECKS_FEED_SHAPE = _before("3.0")
EMPTY_FETCH_IS_NONE = _before("2.3")
OPERATORS_LINE_UP_BATCHES = _before("2.0")  # in x * y, a y of unknown first size starts at axis 0
RESULTS_INHERIT_STOP_GRADIENT = _since("2.5")  # before, what follows from fed data alone has a gradient
VARIABLE_IS_TRUE = _before("3.0")  # `if mask:` asks whether a Variable was given
TO_STATIC_FALLS_BACK = _since("2.6")  # `full_graph` is False by default
TO_STATIC_SKIPS_DROPOUT_IN_EVAL = _since("2.0") and _before("3.0")  # with `full_graph`, whatever `training` says
TO_STATIC_CHECKS_CALLS = _CHOICE.is_exact and _since("2.0")  # not in static mode, and no method but a Layer's
VARIABLE_IS_AN_OBJECT_ARRAY = _CHOICE.is_exact  # np.array(variable), which is otherwise refused as a likely slip
STATIC_LOAD_GIVES_DENSE_TENSORS = _CHOICE.is_exact  # paddle.load; otherwise Tensors, which take more calls
SAVES_UNUSED_FEEDS = _accepted_since("3.0")  # save_inference_model
COPYING_UNDOES_TO_STATIC = _CHOICE.is_exact and _since("2.4") and _before("3.0")  # for the original too
SAVES_PIR = _since("3.0")  # earlier, a saved program is a ProgramDesc
PDMODEL_STANDS_FOR_JSON = not _CHOICE.is_exact  # older code saves a model, and names its .pdmodel to a predictor
PROGRAMS_PRINT_AS_PROTOBUF = _before("2.0")
VARIABLE_SHAPE_IS_TUPLE = _before("3.0")
