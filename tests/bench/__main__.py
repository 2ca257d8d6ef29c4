"""`make bench`: the figures of docs/performance.md."""

import os
import sys
from contextlib import ExitStack

import django
from django.core.management import call_command

from ..postgres import Postgres


def measure(names):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.bench.settings"
    django.setup()
    call_command("migrate", verbosity=0)

    from armybuilder.site.serving.static_files import collect_if_changed

    collect_if_changed()
    from . import figures, large_campaign, pictures, war

    print("F is a signed-in view that does nothing, timed beside each figure.")
    for one in (*figures.ALL, *large_campaign.ALL, *pictures.ALL, *war.ALL, figures.crowded):
        if one.__name__ in names or not names:
            one()


def main():
    os.environ.pop("DATABASE_URL", None)
    with ExitStack() as stack:
        if "--postgres" in sys.argv:
            os.environ["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
        measure([name for name in sys.argv[1:] if name != "--postgres"])


main()
