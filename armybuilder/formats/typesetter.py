"""Runs Typst in a process of its own, with bounds on time and memory, so that no PDF can take the site down."""

import atexit
import logging
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Lock

from armybuilder.rules.refusals import Refused

_WORKER = Path(__file__).with_name("typeset") / "worker.py"
# Where the worker cannot tell how much memory it keeps, it is still replaced now and then.
_MOST_DOCUMENTS = 100


class Typesetter:
    """Sets one document at a time. The worker stays between documents, since it has loaded the fonts."""

    def __init__(self, seconds: float = 60, memory: int = 1024**3, patience: float = 15) -> None:
        self._command = [sys.executable, "-P", str(_WORKER), str(seconds), str(memory)]
        self._patience = patience
        self._turn = Lock()
        self._worker: subprocess.Popen[bytes] | None = None
        self._documents = 0
        atexit.register(self.stop)

    def compile(self, data: str, as_picture: bool = False) -> bytes:
        # Each request that waits here holds one of the server's few threads.
        if not self._turn.acquire(timeout=self._patience):
            raise Refused("pdf_busy")
        try:
            result = self._ask_worker(data, as_picture)
        finally:
            self._turn.release()
        if isinstance(result, str):
            raise RuntimeError(f"Typst could not set the document: {result}")
        return result

    def _ask_worker(self, data: str, as_picture: bool) -> bytes | str:
        worker = self._running_worker()
        assert worker.stdin
        assert worker.stdout
        result: bytes | str
        try:
            pickle.dump((data, as_picture), worker.stdin)
            worker.stdin.flush()
            result, has_grown = pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop()
            logging.getLogger(__name__).warning("A PDF ran out of time or memory (exit code %s).", worker.returncode)
            raise Refused("pdf_too_large") from None
        self._documents += 1
        if has_grown or self._documents >= _MOST_DOCUMENTS:
            self.stop()
        return result

    def _running_worker(self) -> subprocess.Popen[bytes]:
        if not self._worker or self._worker.poll() is not None:
            # Every thread's stack counts towards the memory bound, and Typst would start one for each core.
            # With no memory left, Rust hangs on writing a backtrace.
            environment = {**os.environ, "RAYON_NUM_THREADS": "2", "RUST_BACKTRACE": "0"}
            self._worker = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, start_new_session=True
            )
            self._documents = 0
        return self._worker

    def stop(self) -> None:
        if self._worker:
            self._worker.kill()
            with suppress(OSError):
                self._worker.communicate()
            self._worker = None
