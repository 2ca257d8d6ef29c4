from collections.abc import Iterable
from datetime import date, datetime
from uuid import UUID

from django.http import HttpResponse
from pydantic import Field
from rest_framework.request import Request

from armybuilder.accounts import services
from armybuilder.accounts.models import Token, User
from armybuilder.rules.reading import read
from armybuilder.rules.values import Key, Name, Notes, Value
from armybuilder.views.api import KEY_HEADER, Endpoint
from armybuilder.views.idempotency import respond_once
from armybuilder.web.api import PAGE, Page, answer, body_of, described, paged


class Credentials(Value):
    username: Key
    password: Notes
    name: Name = Field("", description="What to call the token.")


class TokenName(Value):
    name: Name = ""


class NewToken(Value):
    token: str
    id: UUID
    name: str


class TokenInfo(Value):
    id: UUID
    name: str
    created: datetime
    last_used: date | None


class TokenPage(Page[TokenInfo]):
    pass


class Me(Value):
    username: str | None
    guest: bool
    email: str


def new_token(request: Request, user: User, name: str) -> HttpResponse:
    def issue() -> HttpResponse:
        token, secret = services.issue_token(user, name)
        return answer(NewToken(token=secret, id=token.id, name=token.name), 201, {"Cache-Control": "no-store"})

    return respond_once(user.pk, request.headers.get(KEY_HEADER, ""), (request.path, name), issue, secret=True)


class CurrentAccount(Endpoint):
    @described("read_account", "Who is signed in", gives={200: Me})
    def get(self, request: Request) -> HttpResponse:
        return answer(
            Me(
                username=None if self.user.is_guest else self.user.username,
                guest=self.user.is_guest,
                email=self.user.email,
            )
        )


class Tokens(Endpoint):
    public = ("POST",)
    handles_key = True

    @described("list_tokens", "List your tokens", gives={200: TokenPage}, errors=[404], parameters=[PAGE])
    def get(self, request: Request) -> HttpResponse:
        def show(tokens: Iterable[Token]) -> list[TokenInfo]:
            return [TokenInfo.model_validate(token, from_attributes=True) for token in tokens]

        return paged(request, self.user.tokens.order_by("-created"), TokenPage, show)

    @described("create_token", "Get a token", body=Credentials, gives={201: NewToken}, errors=[409], public=True)
    def post(self, request: Request) -> HttpResponse:
        """A caller who is signed in may send only the token's `name`."""
        body = body_of(request)
        if (
            isinstance(request.user, User)
            and not request.user.is_guest
            and isinstance(body, dict)
            and set(body) <= {"name"}
        ):
            return new_token(request, request.user, read(TokenName, body).name)
        given = read(Credentials, body)
        return new_token(request, services.check_password(request, given.username, given.password), given.name)


class OneToken(Endpoint):
    @described("revoke_token", "Revoke a token", gives={204: None}, errors=[404])
    def delete(self, request: Request, token_id: UUID) -> HttpResponse:
        services.revoke_token(self.user, token_id)
        return HttpResponse(status=204)
