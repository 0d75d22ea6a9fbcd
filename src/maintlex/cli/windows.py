"""Makes a Windows console behave as the commands expect of any terminal."""

import ctypes
import io
import signal
import sys
import time

_CTRL_C = 0
_SECONDS_TO_CLOSE = 5  # All that Windows allows.

if sys.platform == "win32":

    def prepare_console() -> None:
        # A pipe or a log would get the code page, which lacks most of the world's letters.
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_stop_as_on_ctrl_c, True)

    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)  # type: ignore[untyped-decorator]
    def _stop_as_on_ctrl_c(event: int) -> bool:
        """Closing the window, or Ctrl-Break, would leave drafts and uploaded exports behind."""
        if event == _CTRL_C:
            return False
        signal.raise_signal(signal.SIGINT)
        time.sleep(_SECONDS_TO_CLOSE)  # On a close, the process ends as soon as this returns.
        return True
