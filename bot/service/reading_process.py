"""A child process that reads posts, and both ends of the talk with it. Linux only."""

import gc
import os
import pickle
import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from multiprocessing.connection import wait
from queue import SimpleQueue
from typing import Any, NoReturn

import nlp
from models.reading import Reading
from models.scene import Scene

_LINES = 2  # so that the next post is already waiting when one has been read
_PATIENCE = 5.0  # seconds, and one more for every so many characters that it has in hand:
_SLOWEST_READING = 2000
_TIME_TO_START = 120.0
_TIME_TO_DIE = 1.0


class Unresponsive(Exception):
    pass


class ReadingProcess:
    """Every wait on it has a time limit. After one fault it is asked nothing more."""

    def __init__(self, start: Callable[[Sequence[socket.socket]], int]) -> None:
        """`start` gets the child's ends of the lines, and returns its id."""
        ours, theirs = zip(*(socket.socketpair() for _ in range(_LINES)), strict=True)
        self._pid = start(theirs)
        for line in theirs:
            line.close()
        self.fault = ""
        self._in_hand = dict.fromkeys(ours, 0)  # characters
        self._free: SimpleQueue[socket.socket] = SimpleQueue()
        for line in ours:
            self._free.put(line)

    def read(self, text: str, scene: Scene) -> Reading | None:
        """None if reading raised an error."""
        return self._ask((text, scene), len(text), _PATIENCE)

    def ping(self, *, starting: bool = False) -> None:
        self._ask(None, 0, _TIME_TO_START if starting else _PATIENCE)

    def _ask(self, request: object, size: int, patience: float) -> Reading | None:
        line = self._free.get()  # its holder has a time limit
        try:
            if not self.fault:
                self._in_hand[line] = size
                line.settimeout(patience + sum(self._in_hand.values()) / _SLOWEST_READING)
                _send(line, request)
                reading: Reading | None = _receive(line)
                return reading
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            cause = "it does not answer" if isinstance(error, TimeoutError) else "it has ended"
            self.fault = self.fault or cause
        finally:
            self._in_hand[line] = 0
            self._free.put(line)
        raise Unresponsive(self.fault)

    def kill(self) -> None:
        """Once only. It holds nothing, and whoever waits for it is let go."""
        os.kill(self._pid, signal.SIGKILL)
        given_up = time.monotonic() + _TIME_TO_DIE
        while not os.waitpid(self._pid, os.WNOHANG)[0] and time.monotonic() < given_up:
            time.sleep(0.005)


def fork(lines: Sequence[socket.socket]) -> int:
    """It shares the loaded dictionaries. Safe only before any thread has started."""
    return os.fork() or _answer_until_closed(lines)


def spawn(lines: Sequence[socket.socket]) -> int:
    """A new Python, which loads dictionaries of its own."""
    for line in lines:
        line.set_inheritable(True)
    command = [sys.executable, "-P", "-m", __name__, *(str(line.fileno()) for line in lines)]
    return os.posix_spawn(sys.executable, command, os.environ)


def load() -> None:
    nlp.warm_up()
    gc.freeze()  # or every full collection would walk the dictionaries while a post waits


def _send(line: socket.socket, value: object) -> None:
    line.sendall(pickle.dumps(value))


def _receive(line: socket.socket) -> Any:
    with line.makefile("rb") as file:  # a line carries one value at a time
        return pickle.load(file)


def _answer(request: tuple[str, Scene] | None) -> Reading | None:
    with suppress(Exception):
        return nlp.read(*request) if request else None
    return None


def _answer_until_closed(lines: Sequence[socket.socket]) -> NoReturn:
    """The lines close however the parent ends, so this process never outlives it."""
    try:
        for number in (signal.SIGINT, signal.SIGTERM):  # the parent may have a post to finish
            signal.signal(number, signal.SIG_IGN)
        # The instance lock and the parent's ends of the lines must die with the parent.
        kept = (2, *sorted(line.fileno() for line in lines), os.sysconf("SC_OPEN_MAX"))
        for low, high in pairwise(kept):
            os.closerange(low + 1, high)
        while True:
            asking = wait(lines)
            for line in (line for line in lines if line in asking):
                _send(line, _answer(_receive(line)))
    finally:
        os._exit(0)


if __name__ == "__main__":
    load()
    _answer_until_closed([socket.socket(fileno=int(number)) for number in sys.argv[1:]])
