"""`python THIS_FOLDER RECORDING SETTINGS SCRIPT [args ...]` records a script on whichever Paddle that Python has."""

import importlib
import json
import os
import sys

if __name__ == "__main__":
    # As a top-level package, because this Python has neither paddle_compat nor torch.
    sys.path[0], package = os.path.split(os.path.dirname(os.path.abspath(__file__)))
    recording, watcher = (importlib.import_module(f"{package}.{name}") for name in ("recording", "watcher"))
    settings = json.loads(sys.argv[2])
    with open(sys.argv[1], "wb") as file:
        writer = recording.Writer(file, settings)
        files = watcher.WatchedFiles(sys.argv[3], settings["packages"])
        watcher.run(sys.argv[3:], files, writer, settings)
        writer.finish()
