from typing import cast

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.members.access import memberships
from campaign.site.accounts import deleting
from campaign.site.accounts.forms import PasswordAgainForm
from campaign.site.accounts.models import User
from characters.guests import account_required


@account_required
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = PasswordAgainForm(user, request.POST or None)
    if form.is_valid():
        deleting.delete_account(user)
        logout(request)
        messages.success(request, "Your account has been deleted.")
        return redirect("home")
    campaigns = [(each, deleting.next_referee(each)) for each in memberships(user).values()]
    return render(request, "account/delete.html", {"form": form, "campaigns": campaigns})
