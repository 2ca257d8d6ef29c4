"""The real settings, in a folder of their own, with one more route."""

import atexit
import os
import shutil
import tempfile

os.environ["ARMYBUILDER_DATA"] = tempfile.mkdtemp(prefix="armybuilder-bench-")
os.environ["ARMYBUILDER_SECRET"] = "for the benchmark only " * 3
atexit.register(shutil.rmtree, os.environ["ARMYBUILDER_DATA"], ignore_errors=True)

from armybuilder.site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.urls"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
