import json
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.utils import translation

from armybuilder.formats.json_file import load_json
from armybuilder.rules import limits
from armybuilder.rules.army import Army
from armybuilder.rules.reading import Fault, Unreadable
from armybuilder.rules.references import read_army
from armybuilder.web.errors import unreadable
from armybuilder.wording.faults import fault_message
from armybuilder.wording.listing import report_lines
from armybuilder.wording.problems import report_on

LEGAL, ILLEGAL, UNREADABLE = 0, 1, 2


class Command(BaseCommand):
    help = "Prices and checks army files. Exits 2 if any is unreadable, else 1 if any is illegal, else 0."
    requires_system_checks = ()
    suppressed_base_arguments = {"--version", "--verbosity", "--settings", "--pythonpath", "--traceback"}

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", type=Path)
        parser.add_argument("--json", action="store_true", help="one line for each file: its report, or an error")
        parser.add_argument("--clan", help="the clan, for a file that names none")
        parser.add_argument("--lang", choices=dict(settings.LANGUAGES), default="en", help="language of the messages")

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override(options["lang"]):
            outcomes = [self._validate(file, options["clan"], options["json"]) for file in options["files"]]
        if worst := max(outcomes):
            sys.exit(worst)

    def _validate(self, file: Path, clan: str | None, as_json: bool) -> int:
        try:
            army = _read(file, clan)
        except Unreadable as error:
            if as_json:
                self._write_json(unreadable(error).body.model_dump(mode="json"))
            else:
                self.stderr.write("\n".join(f"{file}: {fault_message(fault)}" for fault in error.faults))
            return UNREADABLE
        report = report_on(army)
        if as_json:
            self._write_json(report.model_dump(mode="json"))
        else:
            lines = [f"{file}:", *report_lines(army, report), ""]
            # A name must not be able to steer the terminal.
            self.stdout.write("\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines) + "\n")
        return LEGAL if report.legal else ILLEGAL

    def _write_json(self, data: dict[str, Any]) -> None:
        line = json.dumps(data, ensure_ascii=False)
        # Some readers take these for line ends, and JSON does not escape them by itself.
        self.stdout.write(line.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}))


def _read(file: Path, clan: str | None) -> Army:
    try:
        with file.open("rb") as stream:
            data = load_json(stream.read(limits.FILE_BYTES + 1))
    except OSError as error:
        raise Unreadable(Fault(code="cannot_open", found=error.strerror or "")) from None
    return read_army({"clan": clan, **data} if clan and isinstance(data, dict) else data)
