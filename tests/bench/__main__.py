import os
import sys

import django
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.bench.settings"
django.setup()
call_command("migrate", verbosity=0)


def main():
    from armybuilder.site.serving.static_files import collect_if_changed

    collect_if_changed()
    from .figures import ALL

    print("F is a signed-in view that does nothing, timed beside each figure.")
    for measure in ALL:
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measure()


main()
