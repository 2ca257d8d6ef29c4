from django.urls import path

from . import signing_in, views

urlpatterns = [
    path("sign-up/", signing_in.SignUpView.as_view(), name="sign_up"),
    path("sign-in/", signing_in.SignInView.as_view(), name="sign_in"),
    path("sign-out/", signing_in.sign_out, name="sign_out"),
    path("forgotten/", signing_in.ForgottenPasswordView.as_view(), name="forgotten_password"),
    path("reset/<slug:token>/", signing_in.ResetPasswordView.as_view(), name="reset_password"),
    path("account/", views.AccountView.as_view(), name="account"),
    path("account/password/", views.ChangePasswordView.as_view(), name="change_password"),
    path("account/email/", views.EmailView.as_view(), name="set_email"),
    path("account/data.zip", views.own_data, name="own_data"),
    path("account/delete/", views.DeleteAccountView.as_view(), name="delete_account"),
    path("account/tokens/<uuid:token_id>/revoke/", views.RevokeTokenView.as_view(), name="revoke_token"),
]
