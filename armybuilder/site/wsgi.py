import os

from .data_folder import prepare_data_folder
from .serving.http import Application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.site.settings")
prepare_data_folder()
application = Application()
