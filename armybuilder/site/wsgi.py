import os

from django.core.wsgi import get_wsgi_application

from .data_folder import prepare_data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.site.settings")
prepare_data_folder()
application = get_wsgi_application()
