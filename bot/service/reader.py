"""Posts are read in a second process, so that reading and sending do not share one core."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from multiprocessing.connection import Connection, Pipe, wait
from queue import SimpleQueue
from typing import NoReturn

import nlp
from models.reading import Reading
from models.scene import Scene

log = logging.getLogger(__name__)

Read = Callable[[str, Scene], Reading]

_PIPES = 2  # so that the next post is already waiting when one has been read


class _Remote:
    """Whatever goes wrong over there, the post is read here, where a fault has a stack."""

    def __init__(self, pipes: Sequence[Connection]) -> None:
        self._gone = False
        self._free: SimpleQueue[Connection] = SimpleQueue()
        for pipe in pipes:
            self._free.put(pipe)

    def read(self, text: str, scene: Scene) -> Reading:
        return self._ask(text, scene) or nlp.read(text, scene)

    def _ask(self, text: str, scene: Scene) -> Reading | None:
        pipe, reading = self._free.get(), None
        try:
            if not self._gone:
                pipe.send((text, scene))
                reading = pipe.recv()
        except (EOFError, OSError):
            self._gone = True
            log.error("the reading process has gone, so posts are read in this one")
        finally:
            self._free.put(pipe)
        return reading


@contextmanager
def reader() -> Iterator[Read]:
    """Enter it before any thread starts. The two processes share the loaded dictionaries."""
    nlp.warm_up()
    gc.freeze()  # or every full collection would walk them while a post waits
    if sys.platform != "linux":  # elsewhere a fork is unsafe or missing
        yield nlp.read
        return
    ours, theirs = zip(*(Pipe() for _ in range(_PIPES)), strict=True)
    if not (child := os.fork()):
        _answer_until_closed(theirs)
    for pipe in theirs:
        pipe.close()
    try:
        yield _Remote(ours).read
    finally:
        os.kill(child, signal.SIGKILL)  # it holds nothing
        os.waitpid(child, 0)


def _answer_until_closed(pipes: Sequence[Connection]) -> NoReturn:
    """The pipes close however the parent ends, so this process never outlives it."""
    try:
        for number in (signal.SIGINT, signal.SIGTERM):  # the parent may have a post to finish
            signal.signal(number, signal.SIG_IGN)
        # The instance lock and the parent's ends of the pipes must die with the parent.
        kept = (2, *sorted(pipe.fileno() for pipe in pipes), os.sysconf("SC_OPEN_MAX"))
        for low, high in pairwise(kept):
            os.closerange(low + 1, high)
        while True:
            asking = wait(pipes)
            for pipe in (pipe for pipe in pipes if pipe in asking):
                text, scene = pipe.recv()
                reading = None
                with suppress(Exception):
                    reading = nlp.read(text, scene)
                pipe.send(reading)
    finally:
        os._exit(0)
