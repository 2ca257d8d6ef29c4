"""The two ways in which a page acts: a form of its own, or one tap on a button. Both call a service, once."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import Promise
from django.views.decorators.http import require_http_methods, require_POST
from pydantic import BaseModel

from armybuilder.accounts.models import User
from armybuilder.accounts.services import user_of
from armybuilder.formats.json_file import load_json
from armybuilder.rules import limits
from armybuilder.rules.edits.base import typed_number
from armybuilder.rules.reading import read
from armybuilder.web.errors import Failure, failure_of
from armybuilder.web.forms import next_url
from armybuilder.wording.terms import points

from .idempotency import form_once, form_repeat

Text = str | Promise
M = TypeVar("M", bound=BaseModel)


def objection(error: Exception) -> Failure:
    """What the user can mend on the spot. Anything else is raised again, and gets an error page."""
    failure = failure_of(error)
    if not failure or failure.status not in (400, 409, 412, 413):
        raise error
    return failure


class TypedNumber(forms.Field):
    """Reads "0,5" and "0.5" in any language, which a browser's number box does not."""

    widget = forms.TextInput

    def to_python(self, value: Any) -> Any:
        return super().to_python(typed_number(value))

    def prepare_value(self, value: Any) -> Any:
        return points(value) if isinstance(value, Decimal | int | float) else value


class PointsField(TypedNumber, forms.DecimalField):
    def __init__(self, least: int = -limits.POINTS, **options: Any) -> None:
        super().__init__(min_value=least, max_value=limits.POINTS, decimal_places=limits.DECIMAL_PLACES, **options)


def name_field(label: Any, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.NAME, **options)


def notes_field(label: Any, most: int = limits.NOTES, rows: int = 2, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=most, widget=forms.Textarea({"rows": rows}), **options)


def date_field(label: Any, **options: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


class Group(NamedTuple):
    title: Text
    fields: list[forms.BoundField]
    folded: bool


class ActionForm(forms.Form):
    title: Text
    button: Text
    intro: Text = ""
    dangerous = False
    template = "action.html"

    def __init__(self, request: HttpRequest, *ids: Any) -> None:
        data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        super().__init__(data, files, label_suffix="")
        self.request = request
        self.about = ""
        self.back = "/"
        self.notes: list[str] = []
        self._groups: list[tuple[Text, list[str], bool]] = []
        self.prepare(*ids)

    @property
    def user(self) -> User:
        return user_of(self.request)

    def prepare(self, *ids: Any) -> None:
        """Checks who is asking, and sets the choices, `about` and `back`."""
        raise NotImplementedError

    def act(self) -> str | None:
        """Calls the service. Returns where to go, if not `back`."""
        raise NotImplementedError

    def wish(self, model: type[M], **more: Any) -> M:
        """The service's body, from the fields of the same names."""
        return read(model, {key: self.cleaned_data[key] for key in model.model_fields if key in self.fields} | more)

    def add_group(self, title: Text, fields: dict[str, forms.Field], folded: bool = False) -> None:
        self.fields.update(fields)
        self._groups.append((title, list(fields), folded))

    def groups(self) -> Iterable[Group]:
        """Fields of no group come first, and a reason comes last."""
        grouped = {name for _title, names, _folded in self._groups for name in names}
        loose = [field.name for field in self.visible_fields() if field.name not in grouped]
        first, last = [n for n in loose if n != "reason"], [n for n in loose if n == "reason"]
        for title, names, folded in [("", first, False), *self._groups, ("", last, False)]:
            if fields := [self[name] for name in names]:
                yield Group(title, fields, folded and not any(field.errors for field in fields))

    def submit(self) -> HttpResponse | None:
        """None shows the form again."""
        return form_once(self.request, lambda: redirect(self.act() or self.back))

    @classmethod
    def as_view(cls) -> Callable[..., HttpResponse]:
        @require_http_methods(["GET", "HEAD", "POST"])
        def view(request: HttpRequest, **ids: Any) -> HttpResponse:
            if repeat := form_repeat(request):
                return repeat
            form = cls(request, *ids.values())
            try:
                if form.is_valid() and (response := form.submit()):
                    return response
            except Exception as error:
                form.add_error(None, objection(error).message)
            return render(request, form.template, {"form": form})

        return view


def tap(
    service: Callable[..., Any],
    body: type[BaseModel] | None = None,
    done: Text = "",
    to: Callable[[Any], str] | None = None,
) -> Callable[..., HttpResponse]:
    """The view behind `{% tap %}`. It goes back to the button's page, or `to` what the service returns."""

    @require_POST
    def view(request: HttpRequest, **ids: UUID) -> HttpResponse:
        def act() -> HttpResponse:
            data = [read(body, load_json(request.POST.get("wish", "{}").encode()))] if body else []
            result = service(user_of(request), *ids.values(), *data)
            if done:
                messages.success(request, str(done))
            return redirect(to(result) if to else next_url(request, "home"))

        try:
            return form_once(request, act)
        except Exception as error:
            messages.error(request, objection(error).message)
            return redirect(next_url(request, "home"))

    return view
