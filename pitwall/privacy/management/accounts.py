from django.core.management.base import CommandError
from django.db.models import Q

from accounts.models import User


def account_named(login: str) -> User:
    named = Q(username__iexact=login) | Q(email__iexact=login)
    users = User.objects.filter(named | Q(emailaddress__email__iexact=login)).distinct()
    if not login or not users:
        raise CommandError(f"No account has the username or address “{login}”.")
    if len(users) > 1:
        usernames = ", ".join(user.username for user in users)
        raise CommandError(f"“{login}” could mean any of these usernames: {usernames}.")
    return users[0]
