from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from campaign.site.accounts.models import User


class Command(changepassword.Command):
    """Django's command, for a name however it is typed."""

    def handle(self, *args: Any, **options: Any) -> str | None:
        typed = options["username"] or ""
        names = [
            user.username for user in User.objects.db_manager(options["database"]).called(typed)
        ]
        if names[1:] and typed not in names:
            raise CommandError(f"Several accounts have that name. Type one of: {', '.join(names)}")
        return super().handle(*args, **{**options, "username": names[0] if names else typed})
