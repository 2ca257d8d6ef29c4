"""The list of one's notices, and the Remind button."""

from contextlib import suppress

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from armybuilder.accounts.services import user_of
from armybuilder.views.pages import ButtonView

from .. import following, inbox, reminding
from ..forms import RemindForm
from ..models import Notice
from ..offers import own_kinds

_PER_PAGE = 25
_MOST_NAMES_SHOWN = 300


@require_safe
def notices(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    following.follow_own(user)
    page = Paginator(inbox.notices_of(user), _PER_PAGE).get_page(request.GET.get("page"))
    shown = [inbox.serialize_notice(notice) for notice in page]
    # A full database must not keep anyone from reading.
    with suppress(DatabaseError):
        Notice.objects.filter(pk__in=[notice.id for notice in shown if not notice.read]).update(read=True)
    context = {"page": page, "notices": shown, "kinds": own_kinds()}
    return render(request, "notices/notices.html", context)


class RemindView(ButtonView):
    form_class = RemindForm

    def form_valid(self, form: RemindForm) -> HttpResponse:
        reminded = reminding.remind(self.user, self.kwargs["campaign_id"], form.data_for(reminding.WhomToRemind))
        names = Truncator(", ".join(reminded.names)).chars(_MOST_NAMES_SHOWN)
        messages.success(self.request, _("A reminder has gone to: {names}.").format(names=names))
        return super().form_valid(form)
