from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import Model

from core.models import AuditEntry


def record(
    actor: AbstractBaseUser | None,
    action: str,
    subject: Model,
    *,
    league_id: int | None = None,
    **details: object,
) -> None:
    """Note a write, inside its transaction. No actor means the site itself. Pass no secrets."""
    AuditEntry.objects.create(
        actor_id=actor.pk if actor else None,
        action=action,
        subject_type=subject._meta.label_lower,
        subject_id=subject.pk,
        subject_name=str(subject)[:200],
        league_id=league_id,
        details=details,
    )
