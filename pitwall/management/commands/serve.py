from argparse import ArgumentTypeError
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from pitwall import server


def port_number(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(f"{text!r} is not a port: give a number from 1 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
        parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
        parser.add_argument("--demo", action="store_true", help="add the demo league first")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        try:
            address = server.free_address(host, port)
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            raise CommandError(
                f"Cannot serve on {host}, port {port}: {cause}. "
                "Choose another port with --port, or with PORT= after make."
            ) from error
        self.stdout.write(f"Data is kept in {settings.DATA_DIR}")
        call_command("migrate", interactive=False, verbosity=0)
        if demo:
            call_command("seed_demo")
        if not ip_address(address).is_loopback:
            names = ", ".join(settings.ALLOWED_HOSTS)
            self.stdout.write(f"It answers to {names}. PITWALL_ALLOWED_HOSTS sets these names.")
        self.stdout.flush()
        server.serve(address, port)
