"""Getting back in by email. On a site that sends none, these pages do not exist."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import PasswordResetForm, SetPasswordForm
from django.contrib.auth.tokens import default_token_generator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.site.accounts.forms import EmailForm
from campaign.site.accounts.models import User
from campaign.site.hosting import rates
from characters.guests import account_required

View = Callable[..., HttpResponse]


def needs_mail(view: View) -> View:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not settings.EMAIL_URL:
            raise Http404
        return view(request, **kwargs)

    return guarded


@needs_mail
@account_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(user, request.POST or None, initial={"email": user.email})
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, "Saved.")
        return redirect("account")
    return render(request, "account/email.html", {"form": form})


@needs_mail
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = PasswordResetForm(request.POST or None)
    if sent := form.is_valid():
        rates.count("reset for an email", form.cleaned_data["email"].casefold())
        form.save(
            request=request,
            subject_template_name="account/reset_subject.txt",
            email_template_name="account/reset_message.txt",
            extra_email_context={"site_url": settings.PUBLIC_URL},
        )
    return render(request, "account/forgot.html", {"form": form, "sent": sent})


@needs_mail
def reset_password(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    """Set a new password. Django's own view would store a session for a mail scanner's visit."""
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or not default_token_generator.check_token(user, token):
        return render(request, "account/reset.html", status=HTTPStatus.NOT_FOUND)
    form = SetPasswordForm(user, request.POST or None)
    form.fields["new_password1"].help_text = "At least 8 characters."
    if form.is_valid():
        form.save()
        messages.success(request, "Your password is changed. Sign in with it.")
        return redirect("account_login")
    return render(request, "account/reset.html", {"form": form, "whose": user})
