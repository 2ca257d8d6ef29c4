"""The process that runs Typst: a document's JSON comes in on standard input, and its PDF or PNG goes out.

It is run as a script, so that it loads nothing of the site's, and it ends when the site closes the pipe or dies.
"""

import faulthandler
import os
import pickle
import sys
from pathlib import Path

import typst

# Typst keeps what it has laid out, so past this a fresh process takes over.
_MOST_KEPT = 150 * 1024**2
_PIXELS_AN_INCH = 200


def _limit_memory(most: int) -> None:
    # Only Linux enforces it.
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _has_grown() -> bool:
    if sys.platform != "linux":
        return False
    resident_pages = int(Path("/proc/self/statm").read_text().split()[1])
    return resident_pages * os.sysconf("SC_PAGE_SIZE") > _MOST_KEPT


def main(seconds: float, memory: int) -> None:
    _limit_memory(memory)
    folder = Path(__file__).parent
    compiler = typst.Compiler(folder / "main.typ", font_paths=[folder / "fonts"], ignore_system_fonts=True)
    while True:
        try:
            data, as_picture = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        # Its watchdog needs no turn of the interpreter, which Typst may not give.
        faulthandler.dump_traceback_later(seconds, exit=True)
        result: object
        try:
            if as_picture:
                result = compiler.compile(sys_inputs={"data": data}, format="png", ppi=_PIXELS_AN_INCH)
            else:
                result = compiler.compile(sys_inputs={"data": data}, pdf_tags=False)
        except typst.TypstError as error:
            result = str(error)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump((result, _has_grown()), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(float(sys.argv[1]), int(sys.argv[2]))
