"""Static files get hashed names and compressed copies, so that browsers can keep them for ever."""

from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from armybuilder.accounts.digests import digest

_UNUSED = ["redoc", "*.map"]


class Storage(CompressedManifestStaticFilesStorage):
    # Of our stylesheets only this one names other files, and source maps are left out.
    patterns = (("looks.css", (r'(?P<matched>url\("(?P<url>.*?)"\))',)),)

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name


def collect_if_changed() -> None:
    files = (Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list(_UNUSED))
    state = digest(sorted((str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files))
    stamp = Path(settings.STATIC_ROOT, "collected")
    if not stamp.exists() or stamp.read_text() != state:
        call_command("collectstatic", interactive=False, clear=stamp.exists(), verbosity=0, ignore_patterns=_UNUSED)
        stamp.write_text(state)
