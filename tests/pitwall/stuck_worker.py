"""`pitwall`, but all slow work hangs while the data folder holds a file named stuck."""

import os
import time

import django
from django.conf import settings

from pitwall.cli import main


def make_stick(module, name):
    work = getattr(module, name)

    def stuck(*args):
        flag = settings.DATA_DIR / "stuck"
        if flag.exists():
            os.write(1, f"stuck in {name}\n".encode())
        while flag.exists():
            time.sleep(0.05)
        work(*args)

    setattr(module, name, stuck)


django.setup()

from garage.services import processing  # noqa: E402
from history import debriefs  # noqa: E402
from inbox import mail  # noqa: E402
from league import tasks  # noqa: E402

make_stick(processing, "process_photo")
make_stick(mail, "send_due")
make_stick(debriefs, "work_out")
make_stick(tasks, "recompute_standings")

if __name__ == "__main__":
    main()
