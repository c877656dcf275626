"""Closes targets when Python exits. A driver that is unloaded while it draws would crash."""

import atexit
import os
import threading
import time
import weakref

from . import _native

targets: weakref.WeakKeyDictionary[object, object] = weakref.WeakKeyDictionary()
"""The extension module's part of each, for as long as its owner lives."""

has_begun = threading.Event()


def end_thread_if_exiting() -> None:
    """Ends a daemon thread that finds its target closed, as quietly as Python itself would."""
    if has_begun.is_set() and threading.current_thread().daemon:
        raise SystemExit


@atexit.register
def close_targets() -> None:
    has_begun.set()
    for target in list(targets.values()):
        while not _native.close(target):
            time.sleep(0.01)


os.register_at_fork(after_in_child=targets.clear)
