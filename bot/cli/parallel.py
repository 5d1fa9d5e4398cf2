from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_AHEAD = 8  # items for each worker, so that one slow item does not idle the rest


def in_order(
    work: Callable[[T], R], items: Iterable[T], emit: Callable[[R], None], at_once: int
) -> None:
    """Unlike `Executor.map`, it emits each result without waiting for the next item to come."""
    pending: deque[Future[None]] = deque()
    workers = ThreadPoolExecutor(at_once)
    with ThreadPoolExecutor(1) as emitter:
        try:
            for item in items:
                result = workers.submit(work, item)
                pending.append(emitter.submit(lambda done: emit(done.result()), result))
                while len(pending) > _AHEAD * at_once or (pending and pending[0].done()):
                    pending.popleft().result()
            for each in pending:
                each.result()
        finally:
            workers.shutdown(cancel_futures=True)
