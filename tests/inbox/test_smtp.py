from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from inbox import mail
from inbox.kinds import Kind
from pitwall import site_url
from pitwall.celery import app
from testbed.processes import free_port
from tests.mail import send_held_mail


class Mailbox:
    def __init__(self):
        self.received = []
        self.answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.received.append(envelope)
        return self.answer


@pytest.fixture
def mailbox(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    server = Controller(Mailbox(), hostname=settings.EMAIL_HOST, port=settings.EMAIL_PORT)
    server.start()
    yield server.handler
    server.stop()


def test_mail_arrives_with_whole_links(tell, mailbox, settings):
    settings.SITE_URL = "https://pitwall.example.org"
    assert tell(about="Őszi kupa").mailed_at
    [envelope] = mailbox.received
    message = message_from_bytes(envelope.content, policy=policy.default)
    assert envelope.rcpt_tos == ["owner@example.org"]
    assert message["Subject"] == "[Pitwall] You are invited to Őszi kupa"
    assert "https://pitwall.example.org/leagues/" in message.get_content()
    assert b"<https://pitwall.example.org/inbox/unsubscribe/" in envelope.content


@pytest.mark.parametrize("name", ["x\r\nBcc: rival@example.org", "=?utf-8?q?=0ABcc:_x?=", "\n.\n"])
def test_a_name_cannot_add_a_header(tell, mailbox, name):
    tell(about=name, reason=name)
    [envelope] = mailbox.received
    message = message_from_bytes(envelope.content, policy=policy.default)
    assert envelope.rcpt_tos == ["owner@example.org"]
    assert "Bcc" not in message
    assert "\n" not in message["Subject"]
    assert "Stop mail like this" in message.get_content()


def test_mail_is_tried_again_once_the_server_is_back(tell, mailbox, settings, workers):
    port, settings.EMAIL_PORT = settings.EMAIL_PORT, free_port()
    assert tell().mailed_at is None
    settings.EMAIL_PORT = port
    mail.send_due()
    assert mailbox.received == []
    send_held_mail(workers)
    send_held_mail(workers)
    assert len(mailbox.received) == 1


def test_retries_come_to_an_end(tell, mailbox, workers):
    mailbox.answer = "451 Try later"
    tell()
    for _ in range(8):
        send_held_mail(workers)
    assert len(mailbox.received) == 6


def test_a_second_worker_does_not_repeat_mail_on_its_way(tell, mailoutbox, monkeypatch):
    send = mail._send
    monkeypatch.setattr(mail, "_send", lambda notice: (mail.send_due(), send(notice)))
    tell()
    assert len(mailoutbox) == 1


def test_what_was_read_on_the_site_is_not_mailed(tell, pages, driver, mailoutbox, workers):
    pages(driver.user).get(tell(kind=Kind.YOUR_TURN).get_absolute_url())
    send_held_mail(workers)
    assert mailoutbox == []


def test_mail_does_not_share_a_queue_with_turns():
    tasks = ["inbox.tasks.send_mail", "play.tasks.resolve"]
    assert [app.amqp.router.route({}, task)["queue"].name for task in tasks] == ["mail", "turns"]


@pytest.mark.parametrize(
    ("hosts", "is_proxied", "expected"),
    [
        (["192.168.1.20", "127.0.0.1"], False, "http://192.168.1.20:9000"),
        (["*"], False, "http://127.0.0.1:9000"),
        ([".example.org"], True, "https://example.org"),
    ],
)
def test_the_sites_address_has_a_default(hosts, is_proxied, expected):
    assert site_url.guess(hosts, 9000, is_proxied=is_proxied) == expected
