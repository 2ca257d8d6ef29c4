"""An account from its sign-up to its end. These routes stand above the apps, since both ends touch campaigns."""

from django.contrib.auth import login, logout, update_session_auth_hash
from django.http import HttpResponse, HttpResponseBase
from pydantic import Field
from rest_framework.request import Request

from armybuilder.accounts import passwords, services
from armybuilder.rules.reading import read
from armybuilder.rules.values import Name
from armybuilder.site.account.tokens_api import Credentials, NewToken, new_token
from armybuilder.views.api import Endpoint
from armybuilder.web.api import body_of, described
from armybuilder.web.downloads import file_responses

from . import personal_data
from .admission import require_admission


class NewAccount(Credentials):
    invite: Name = Field("", description="A campaign's invitation, where signing up needs one.")


class Accounts(Endpoint):
    public = ("POST",)
    handles_key = True

    @described("sign_up", "Sign up", body=NewAccount, gives={201: NewToken}, errors=[409], public=True)
    def post(self, request: Request) -> HttpResponse:
        given = read(NewAccount, body_of(request))
        require_admission(given.invite)
        was_guest = services.guest_of(request)
        user = services.sign_up(request, given.username, given.password)
        if was_guest:
            # The new password would end the guest's cookie.
            login(request._request, user)
        return new_token(request, user, given.name)


class _WithPassword(Endpoint):
    # A stored digest of the request would be a weak digest of its password.
    handles_key = True


class Password(_WithPassword):
    @described("change_password", "Change your password", body=passwords.NewPassword, gives={204: None})
    def post(self, request: Request) -> HttpResponse:
        user = passwords.change(request, read(passwords.NewPassword, body_of(request)))
        if not request.auth:
            update_session_auth_hash(request._request, user)
        return HttpResponse(status=204)


class Email(_WithPassword):
    @described("set_email", "Set the address for a forgotten password", body=passwords.NewEmail, gives={204: None})
    def post(self, request: Request) -> HttpResponse:
        passwords.set_email(request, read(passwords.NewEmail, body_of(request)))
        return HttpResponse(status=204)


class Forgotten(_WithPassword):
    public = ("POST",)

    @described(
        "mail_reset_link", "Have a link mailed", body=passwords.Forgotten, gives={204: None}, errors=[409], public=True
    )
    def post(self, request: Request) -> HttpResponse:
        passwords.mail_a_link(request, read(passwords.Forgotten, body_of(request)))
        return HttpResponse(status=204)


class Reset(_WithPassword):
    public = ("POST",)

    @described(
        "reset_password", "Set a password by a link", body=passwords.Reset, gives={204: None}, errors=[409], public=True
    )
    def post(self, request: Request) -> HttpResponse:
        passwords.reset(read(passwords.Reset, body_of(request)))
        return HttpResponse(status=204)


class Data(Endpoint):
    @described("download_data", "Your account and all your armies, in one archive", gives=file_responses("zip"))
    def get(self, request: Request) -> HttpResponseBase:
        return personal_data.own_data(self.user)


class Delete(_WithPassword):
    @described("delete_account", "Delete your account", body=passwords.Confirmed, gives={204: None}, errors=[409])
    def post(self, request: Request) -> HttpResponse:
        personal_data.erase(passwords.confirm(request, read(passwords.Confirmed, body_of(request))))
        logout(request._request)
        return HttpResponse(status=204)
