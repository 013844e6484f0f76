"""Finding the account that a name and password belong to, with a limit on wrong passwords."""

from django.contrib.auth.hashers import make_password

from campaign.site.accounts.models import User
from campaign.site.hosting import rates
from characters.names import name_key

LIMIT = "password for a name"
# Each try is slow on purpose, so only the nearest spellings get one.
NAMESAKES_TRIED = 3


def account_for(name: str, password: str) -> User | None:
    """The account, suspended or not, or None. Raises TooOften after too many wrong passwords."""
    accounts = User.objects.called(name)[:NAMESAKES_TRIED]
    for account in accounts:
        # Counted against the stored password, so a new one starts afresh whoever sets it.
        guessed_at = f"{account.pk} {account.password}"
        rates.count(LIMIT, guessed_at)
        if account.check_password(password):
            rates.forgive(LIMIT, guessed_at)
            return account
    if not accounts:  # An unknown name is refused as slowly, and as often, as a known one.
        rates.count(LIMIT, name_key(name))
        make_password(password)
    return None
