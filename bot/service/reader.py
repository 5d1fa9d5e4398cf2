"""Posts are read in a second process, so that reading and sending do not share one core."""

import asyncio
import logging
import sys
from contextlib import suppress
from typing import Self

import nlp
from bot import metrics
from bot.service.reading_process import ReadingProcess, Unresponsive, fork, load, spawn
from models.reading import Reading
from models.scene import Scene

log = logging.getLogger(__name__)

_PING_EVERY = 1.0  # seconds
_AFTER_A_FAILED_START = 60.0


class Reader:
    """Whatever goes wrong over there, the post is read here, where a fault has a stack."""

    def __init__(self) -> None:
        self._child: ReadingProcess | None = None
        self._starting = False

    def __enter__(self) -> Self:
        """Enter it before any thread starts."""
        load()
        if sys.platform == "linux":  # elsewhere a fork is unsafe or missing
            self._child = ReadingProcess(fork)
        return self

    def __exit__(self, *_: object) -> None:
        self._kill()

    @property
    def sound(self) -> bool:
        return not self._starting and not (self._child and self._child.fault)

    def read(self, text: str, scene: Scene) -> Reading:
        metrics.CHARACTERS_READ.inc(len(text))
        child = self._child
        with suppress(Unresponsive):
            if child and self.sound and (reading := child.read(text, scene)):
                return reading
        return nlp.read(text, scene)

    async def watch(self) -> None:
        """Replaces a child that has died or stopped, even while nobody posts."""
        try:
            while self._child:
                await asyncio.sleep(_PING_EVERY)
                try:
                    await asyncio.to_thread(self._child.ping)
                except Unresponsive as fault:
                    log.error("the reading process has gone", extra={"cause": str(fault)})
                    await self._replace()
        except asyncio.CancelledError:
            if self._starting:  # or the shutdown would wait for it
                self._kill()
            raise

    async def _replace(self) -> None:
        self._starting = True
        while not await self._start_anew():  # noqa: ASYNC110
            await asyncio.sleep(_AFTER_A_FAILED_START)
        self._starting = False
        log.info("a new reading process has taken over")

    async def _start_anew(self) -> bool:
        self._kill()
        try:
            self._child = ReadingProcess(spawn)
            await asyncio.to_thread(self._child.ping, starting=True)
        except (Unresponsive, OSError) as fault:
            log.error("cannot start a reading process", extra={"cause": str(fault)})
            return False
        return True

    def _kill(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
