from typing import Any

from django.core.management import BaseCommand

from campaign.site.cleanup import clean_up


class Command(BaseCommand):
    help = "Clear abandoned demos and guests now. `serve` does it daily."

    def handle(self, **options: Any) -> None:
        demos, guests = clean_up()
        self.stdout.write(f"Demos cleared: {demos}. Guests cleared: {guests}.")
