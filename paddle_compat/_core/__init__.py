"""Tensor and what it is made of: dtypes, places, eras, errors, names and the in-place rules."""

import time

# A source file that is newer than this may not hold the code that runs.
IMPORTED_AT = time.time()
