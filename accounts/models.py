from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """An account. Its username is public; its email address is not."""
