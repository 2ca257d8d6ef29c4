"""The bases of the views that change something: a page with a form, or a button. Both are Django's FormView."""

from collections.abc import Container, Sequence
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.generic import FormView

from armybuilder.accounts.models import User
from armybuilder.accounts.services import user_of
from armybuilder.web.errors import Failure, failure_of
from armybuilder.web.locks import lock_rows

from . import idempotency
from .forms import ButtonForm, PageForm, Text

_CORRECTABLE = (400, 409, 412, 413)


def next_url(request: HttpRequest, default: str) -> str:
    """Where the caller asks to go afterwards, if that is on this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    local = url.startswith("/") and url.isprintable() and len(url) < 1000
    if local and url_has_allowed_host_and_scheme(url, None):
        return url
    return reverse(default)


def correctable_failure(error: Exception, statuses: Container[int] = _CORRECTABLE) -> Failure:
    """What the user can mend on the spot. Anything else is raised again, and gets an error page."""
    failure = failure_of(error)
    if not failure or failure.status not in statuses:
        raise error
    return failure


class ServiceFormView(SuccessMessageMixin, FormView):  # type: ignore[type-arg]
    """`form_valid` calls a service. It runs once for each submission, and a refusal becomes an error of the form."""

    # False where `form_valid` stores nothing, checks a password, or calls `submit_once` itself.
    acts_once = True
    correctable_statuses: Container[int] = _CORRECTABLE
    # The form's own arguments, which `load` sets.
    form_kwargs: dict[str, Any] = {}
    # For a form that edits stored values: the rows whose locks guard them, in the order of locking. `load` sets them.
    guarded_by: Sequence[Model | None] = ()

    @property
    def user(self) -> User:
        return user_of(self.request)

    def load(self, *args: Any, **kwargs: Any) -> None:
        """Takes the address's parameters by name. Finds what the page is about, and checks who is asking."""

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | self.form_kwargs

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.load(**kwargs)
        return super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if repeated := idempotency.first_response(request):
            return repeated
        self.load(**kwargs)
        if not self.guarded_by:
            return self._submit()
        with transaction.atomic():
            for row in filter(None, self.guarded_by):
                lock_rows(type(row)._default_manager.filter(pk=row.pk))
            # Read again, so that the form is merged with what nobody can change before it is saved.
            self.load(**kwargs)
            return self._submit()

    def _submit(self) -> HttpResponse:
        form = self.get_form()
        if not form.is_valid():
            return self.form_invalid(form)
        try:
            if self.acts_once:
                return idempotency.submit_once(self.request, partial(self.form_valid, form))
            return self.form_valid(form)
        except Exception as error:
            return self.form_refused(form, correctable_failure(error, self.correctable_statuses))

    def form_refused(self, form: Any, failure: Failure) -> HttpResponse:
        form.add_error(None, failure.message)
        return self.form_invalid(form)


class FormPageView(ServiceFormView):
    """A page that is one form. `form_page.html` reads these attributes, which `load` may set."""

    http_method_names = ["get", "head", "post"]
    template_name = "form_page.html"
    form_class: type[forms.Form] = PageForm
    title: Text = ""
    intro: Text = ""
    warnings: Sequence[Text] = ()
    button: Text = ""
    button_style = "primary"
    # What to ask before the form is sent, if that cannot be undone.
    confirm: Text = ""
    # The page that Cancel leads to, and by default success too.
    back_url = "/"
    back_label = ""

    def get_success_url(self) -> str:
        return self.back_url


class ButtonView(ServiceFormView):
    """What a `{% tap %}` posts to. It goes back to the button's page, with a message if it was refused."""

    http_method_names = ["post"]
    form_class: type[forms.Form] = ButtonForm

    def get_success_url(self) -> str:
        return next_url(self.request, "home")

    def form_invalid(self, form: Any) -> HttpResponse:
        for errors in form.errors.values():
            messages.error(self.request, " ".join(errors))
        return redirect(next_url(self.request, "home"))
