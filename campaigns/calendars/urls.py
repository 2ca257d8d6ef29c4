from django.urls import path

from . import views

urlpatterns = [
    path("calendar/", views.calendar_page, name="calendar"),
    path("calendar/link/", views.SwitchCalendarView.as_view(), name="switch_calendar"),
    path("calendar/<slug:token>.ics", views.feed, name="calendar_feed"),
]
