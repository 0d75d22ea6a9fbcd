"""Starts the app, once for each site folder."""

import secrets
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from filelock import FileLock, Timeout

from maintlex.core.errors import InputError
from maintlex.jobs.site_folder import SiteFolder
from maintlex.web.app.routes import add_routes
from maintlex.web.app.workbench import Workbench
from maintlex.web.server import address_of, guarded_app, listen, open_browser, write_private

LOCK, ADDRESS = ".lock", "address"
_SECONDS_TO_START = 5
_SECONDS_FOR_BROWSER = 2

Tell = Callable[[str], None]


def serve(folder: Path, port: int | None, browser: bool, announce: Tell, tell: Tell) -> None:
    """Serve until the user quits. If the app already runs on this folder, only open its page."""
    site = SiteFolder.create(folder.absolute())
    lock = FileLock(site.path / LOCK, timeout=0)
    try:
        held = lock.acquire()
    except Timeout:
        announce(address := _running_address(site))
        tell("The app is already running at that address.")
        if browser:
            open_browser(address, tell, Workbench.folder_in(site))
            time.sleep(_SECONDS_FOR_BROWSER)
        return
    with held, closing(Workbench(site)) as bench:
        key = secrets.token_urlsafe(18)
        app = guarded_app(key)
        add_routes(app, bench, stop=lambda: Thread(target=server.shutdown, daemon=True).start())
        server = listen(app, port)
        address = address_of(server, key)
        write_private(bench.folder / ADDRESS, address)
        announce(address)
        tell(f"The app is at that address. Your data stays in {site.path}. Press Ctrl+C to stop.")
        if browser:
            open_browser(address, tell, bench.folder)
        server.serve_forever()


def _running_address(site: SiteFolder) -> str:
    """A double click starts two, and the first may not be listening yet."""
    for _ in range(_SECONDS_TO_START * 10):
        with suppress(OSError):
            if address := (Workbench.folder_in(site) / ADDRESS).read_text(encoding="utf-8"):
                return address
        time.sleep(0.1)
    raise InputError(f"Someone else has the app open on {site.path}. Ask them to quit it.")
