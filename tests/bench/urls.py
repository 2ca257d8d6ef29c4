from django.http import HttpResponse
from django.urls import path

from armybuilder.site.urls import urlpatterns as real

urlpatterns = [path("nothing/", lambda request: HttpResponse()), *real]
