"""The base of every API view: who is calling, how often, and whether this request has acted before."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.parsers import BaseParser, MultiPartParser
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.views import APIView

from armybuilder.accounts import throttling
from armybuilder.accounts.models import Token, User
from armybuilder.accounts.services import find_token, user_of

from .idempotency import respond_once

KEY_HEADER = "Idempotency-Key"


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        if token := find_token(secret.strip()):
            return token.user, token
        # A revoked token must not stand in the way of getting a new one.
        if request.method in request.parser_context["view"].public:
            return None
        raise AuthenticationFailed

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        parameters = []
        if self.method == "POST":
            text = "Repeated with the same key, it acts once."
            parameters.append(OpenApiParameter(KEY_HEADER, str, "header", description=text))
        if self.method in getattr(self.view, "honours_if_match", ()):
            text = "The ETag that was read. With it, an army that has changed since is left alone."
            parameters.append(OpenApiParameter("If-Match", str, "header", description=text))
        if self.method in getattr(self.view, "sends_etag", ()):
            text = "The army's version, for If-Match."
            parameters.append(OpenApiParameter("ETag", str, "header", description=text, response=[200, 201]))
        return parameters


class Endpoint(APIView):
    # No docstring: the schema would print it under every route.
    authentication_classes = (BearerAuthentication, SessionAuthentication)
    schema = Schema()
    # The methods that need no sign-in.
    public: tuple[str, ...] = ()
    anonymous_rate = throttling.ANONYMOUS
    # A key's transaction spans the view. One that is slow, or answers with a secret, sees to its own key.
    handles_key = False
    # Its body is a form with a file, which is not read into memory.
    takes_a_file = False
    # For the schema: the methods that answer with an ETag, and those that may be sent an If-Match.
    sends_etag: tuple[str, ...] = ()
    honours_if_match: tuple[str, ...] = ()

    @property
    def user(self) -> User:
        return user_of(self.request)

    def get_parsers(self) -> list[BaseParser]:
        return [MultiPartParser()] if self.takes_a_file else super().get_parsers()

    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny() if self.request.method in self.public else IsAuthenticated()]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # Read before the CSRF check consumes the stream.
        self._body = b"" if self.takes_a_file else request.body
        super().initial(request, *args, **kwargs)
        if not request.user.is_authenticated:
            throttling.spend(request, self.anonymous_rate)
        elif request.method == "POST" and not self.handles_key and (post := getattr(self, "post", None)):
            self.post = self._acting_once(post)

    def respond_once(self, respond: Callable[[], HttpResponse], file: bytes = b"") -> HttpResponse:
        key = self.request.headers.get(KEY_HEADER, "")
        return respond_once(self.user.pk, key, (self.request.get_full_path(), file or self._body), respond)

    def _acting_once(self, post: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        def guarded(request: Request, **arguments: Any) -> HttpResponse:
            return self.respond_once(lambda: post(request, **arguments))

        return guarded
