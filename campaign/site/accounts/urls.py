from allauth.account import views
from django.urls import path
from django.views.generic import TemplateView

from campaign.site.accounts import recovery
from campaign.site.accounts.views import delete
from characters.guests import account_required

urlpatterns = [
    path(
        "",
        account_required(TemplateView.as_view(template_name="account/index.html")),
        name="account",
    ),
    path("sign-up/", views.signup, name="account_signup"),
    path("sign-in/", views.login, name="account_login"),
    path("sign-out/", views.logout, name="account_logout"),
    path("password/", account_required(views.password_change), name="account_change_password"),
    path("email/", recovery.change_email, name="account-email"),
    path("forgot/", recovery.forgot_password, name="forgot-password"),
    path("reset/<int:user_id>/<slug:token>/", recovery.reset_password, name="reset-password"),
    path("delete/", delete, name="delete-account"),
    path("inactive/", views.account_inactive, name="account_inactive"),
]
