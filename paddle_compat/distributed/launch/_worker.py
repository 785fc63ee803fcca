"""Run as a file, it takes a worker's variables and log, then becomes the worker. torch gives all the same of both."""

import json
import os
import subprocess
import sys

if __name__ == "__main__":
    local_rank = os.environ["LOCAL_RANK"]
    os.environ.update(json.loads(os.environ.pop("PADDLE_COMPAT_WORKERS"))[int(local_rank)])
    with open(os.path.join(os.environ["PADDLE_LOG_DIR"], f"workerlog.{local_rank}"), "ab") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    if sys.platform == "win32":  # There, exec starts another process and ends this one, which would look like success.
        sys.exit(subprocess.call(sys.argv[1:], stdout=1, stderr=2))
    os.execvp(sys.argv[1], sys.argv[1:])
