import os
from importlib import import_module

from .data_folder import prepare_data_folder
from .serving.http import Application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.site.settings")
prepare_data_folder()
application = Application()
# It needs the apps, which the line above loads.
import_module("armybuilder.site.serving.background").start()
