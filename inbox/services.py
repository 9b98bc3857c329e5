"""Telling people things, and what they do with what they are told."""

from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from accounts.models import User
from core.events import emit
from core.locks import lock_all
from core.push.topics import publish, topic
from core.queue import enqueue_on_commit
from inbox import events
from inbox.kinds import HELD_BACK, REMINDERS, Kind
from inbox.models import Notice, Preference, PushSubscription

KEEP_NOTICES = timedelta(days=90)


def notify(
    users: Iterable[User | None], kind: Kind, subject: Model, link: str = "", **params: object
) -> None:
    """For subscribers. A guest has no account, so is told nothing."""
    notify_all(
        [notice_for(u, kind, subject, link, **params) for u in set(users) if u and u.is_active]
    )


def notice_for(user: User, kind: str, subject: Any, link: str = "", **params: object) -> Notice:
    """It leads to the subject's page unless a `link` is given. A `reason` param is quoted."""
    return Notice(
        user=user,
        kind=kind,
        subject_type=subject._meta.label_lower,
        subject_id=subject.pk,
        link=link or subject.get_absolute_url(),
        params=params,
    )


def notify_all(notices: Collection[Notice]) -> None:
    """Save notices and book their mail, as each reader prefers. A repeated reminder is dropped."""
    stored = Preference.objects.filter(user__in={notice.user_id for notice in notices})
    preferences = {(each.user_id, each.kind): each for each in stored}
    for notice in notices:
        wanted = preferences.get((notice.user_id, notice.kind)) or Preference()
        notice.is_shown = wanted.inbox
        if wanted.email and notice.user.email:
            wait = settings.REMINDER_MAIL_SECONDS if notice.kind in HELD_BACK else 0
            notice.mail_due_at = timezone.now() + timedelta(seconds=wait)
    _book_pushes([notice for notice in notices if notice.kind in REMINDERS])
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
    _publish_inboxes(notice.user_id for notice in notices if notice.is_shown)
    if any(map(_is_to_mail_now, notices)):
        enqueue_on_commit("inbox.tasks.send_mail")


def _publish_inboxes(user_ids: Iterable[int]) -> None:
    publish(*(topic(User(pk=pk), "inbox") for pk in user_ids))


def withdraw(notices: QuerySet[Notice]) -> None:
    """Take them out of the inbox, with any mail that has not gone yet."""
    if readers := dict(notices.values_list("pk", "user")):
        Notice.objects.filter(pk__in=readers).delete()
        _publish_inboxes(readers.values())


def _book_pushes(notices: Collection[Notice]) -> None:
    browsers = PushSubscription.objects.filter(user__in={notice.user_id for notice in notices})
    if subscribed := set(browsers.values_list("user", flat=True)):
        for notice in notices:
            notice.push_due_at = timezone.now() if notice.user_id in subscribed else None
        enqueue_on_commit("inbox.tasks.deliver")


def _is_to_mail_now(notice: Notice) -> bool:
    return notice.mail_due_at is not None and notice.mail_due_at <= timezone.now()


def withdraw_reminders(user_ids: Collection[int], race_id: int) -> None:
    """As `withdraw`, but in one query, since every turn calls it."""
    reminders = Notice.objects.filter(user__in=user_ids, kind__in=REMINDERS, subject_id=race_id)
    deleted, _by_model = reminders.delete()
    if deleted:
        _publish_inboxes(user_ids)


def withdraw_notices(subject: Model, kinds: Collection[Kind], link: str = "") -> None:
    """With a `link`, only those that lead there."""
    label = subject._meta.label_lower
    notices = Notice.objects.filter(kind__in=kinds, subject_type=label, subject_id=subject.pk)
    withdraw(notices.filter(link=link) if link else notices)


def notices_of(user: User) -> QuerySet[Notice]:
    return user.notices.filter(is_shown=True).order_by("-id")


def unread(user: User) -> QuerySet[Notice]:
    return notices_of(user).filter(read_at=None)


def mark_read(actor: User, notice: Notice) -> None:
    unread(actor).filter(pk=notice.pk).update(read_at=timezone.now())
    _publish_inboxes([actor.pk])


def mark_all_read(actor: User, *, up_to: int | None = None) -> None:
    """`up_to` is the newest notice that was seen, so that one arriving since stays unread."""
    notices = unread(actor) if up_to is None else unread(actor).filter(pk__lte=up_to)
    notices.update(read_at=timezone.now())
    _publish_inboxes([actor.pk])


def preferences_of(user: User) -> list[Preference]:
    """One for each kind, stored or not."""
    stored = {preference.kind: preference for preference in user.preferences.all()}
    return [stored.get(kind) or Preference(user=user, kind=kind) for kind in Kind]


@transaction.atomic
def set_preferences(actor: User, choices: Mapping[str, Mapping[str, bool]]) -> None:
    """`choices` maps a kind to its channels, `inbox` and `email`. What is left out stays."""
    lock_all(User.objects.filter(pk=actor.pk))
    for kind, channels in choices.items():
        actor.preferences.update_or_create(kind=kind, defaults=channels)
    unwanted = actor.preferences.filter(email=False).values("kind")
    actor.notices.filter(kind__in=unwanted, mail_due_at__isnull=False).update(mail_due_at=None)
    emit(events.PreferencesSet(actor, actor))


def unsubscribe(actor: User, kinds: Iterable[str]) -> None:
    set_preferences(actor, {kind: {"email": False} for kind in kinds})


def prune() -> None:
    """Reminders are spared: they go when their race stops waiting, and would only come back."""
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEEP_NOTICES)
    old = old.exclude(kind__in=REMINDERS)
    if old.exists():  # Deleting nothing would still take SQLite's one write lock.
        old.delete()
