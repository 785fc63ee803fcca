"""Small fluid programs whose results are recorded in `recorded.json`.

To record them again, run this file with real Paddle 1.8.5. It and the cases have to stay valid Python 3.7.
"""

import importlib
import json
import os

from fluid_recording import CASES, HERE, result_of

for job in ("training", "dygraph", "running", "layer"):  # The order of the recording.
    importlib.import_module(f"{job}_cases")

if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(result_of(name), sort_keys=True)}" for name in CASES]
    with open(os.path.join(HERE, "recorded.json"), "w") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")
