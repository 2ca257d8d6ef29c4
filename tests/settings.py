import atexit
import os
import shutil
import tempfile

# Before the real settings are read, so that no test can touch a real site's data.
os.environ["ARMYBUILDER_DATA"] = tempfile.mkdtemp(prefix="armybuilder-tests-")
atexit.register(shutil.rmtree, os.environ["ARMYBUILDER_DATA"], ignore_errors=True)

from armybuilder.site.settings import *  # noqa: F403
from armybuilder.site.settings import DATA, DATABASES

SECRET_KEY = "for tests only"
THROTTLE = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory: threads must meet the same locks as on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
