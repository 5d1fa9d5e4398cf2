"""Posts are read in a second process, so that reading and sending do not share one core."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, Pipe
from threading import Lock
from typing import NoReturn

import nlp
from models.reading import Reading
from models.scene import Scene

log = logging.getLogger(__name__)

Read = Callable[[str, Scene], Reading]


class _Remote:
    """Whatever goes wrong over there, the post is read here, where a fault has a stack."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._turn = Lock()

    def read(self, text: str, scene: Scene) -> Reading:
        return self._ask(text, scene) or nlp.read(text, scene)

    def _ask(self, text: str, scene: Scene) -> Reading | None:
        with self._turn:
            if self._pipe.closed:
                return None
            try:
                self._pipe.send((text, scene))
                reading: Reading | None = self._pipe.recv()
            except (EOFError, OSError):
                log.error("the reading process has gone, so posts are read in this one")
                self._pipe.close()
                return None
            return reading


@contextmanager
def reader() -> Iterator[Read]:
    """Enter it before any thread starts. The two processes share the loaded dictionaries."""
    nlp.warm_up()
    gc.freeze()  # or every full collection would walk them while a post waits
    if sys.platform != "linux":  # elsewhere a fork is unsafe or missing
        yield nlp.read
        return
    ours, theirs = Pipe()
    if not (child := os.fork()):
        ours.close()
        _answer_until_closed(theirs)
    theirs.close()
    try:
        yield _Remote(ours).read
    finally:
        os.kill(child, signal.SIGKILL)  # it holds nothing
        os.waitpid(child, 0)


def _answer_until_closed(pipe: Connection) -> NoReturn:
    """The pipe closes however the parent ends, so this process never outlives it."""
    try:
        for number in (signal.SIGINT, signal.SIGTERM):  # the parent may have a post to finish
            signal.signal(number, signal.SIG_IGN)
        os.closerange(3, pipe.fileno())  # the instance lock must die with the parent
        os.closerange(pipe.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
        while True:
            text, scene = pipe.recv()
            reading = None
            with suppress(Exception):
                reading = nlp.read(text, scene)
            pipe.send(reading)
    finally:
        os._exit(0)
