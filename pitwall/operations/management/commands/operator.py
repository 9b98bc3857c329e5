from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from accounts.models import User
from pitwall.operations.operators import set_operator


class Command(BaseCommand):
    help = "Let an account see the site's status page."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--remove", action="store_true", help="take the right away")

    def handle(self, *args: Any, username: str, remove: bool, **options: Any) -> None:
        user = User.objects.filter(username__iexact=username, is_active=True).first()
        if user is None:
            raise CommandError(f"No account is named {username!r}. Sign up on the site first.")
        set_operator(user, appointed=not remove)
        can = "can no longer" if remove else "can now"
        self.stdout.write(f"{user.username} {can} open {reverse('status')}")
