from accounts.models import User

PASSWORD = "chequered-flag-42"


def make_user(username):
    return User.objects.create_user(username, f"{username}@example.org", PASSWORD)
