from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaign.site.accounts import invitations


class Command(BaseCommand):
    help = "Print a link that lets people sign up for a week, on a site that is by invitation."

    def handle(self, **options: Any) -> None:
        if settings.SIGNUP == "closed":
            raise CommandError("Sign-up is closed. Set TILTYARD_SIGNUP=invitation first.")
        self.stdout.write(settings.PUBLIC_URL + invitations.hosts_invitation())
