"""Render jobs on many threads, processes or machines."""

import os
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, Unpack

from .errors import Error
from .options import Options
from .target import Target

Item = TypeVar("Item")
Result = TypeVar("Result")

# The renderer was at fault and not the job, which gets one more try on a new one.
RENDERER_FAILURES = ("DEVICE_LOST", "HOST_EXITED")


class DaskClient(Protocol):
    def get_executor(self, **options: Any) -> Executor: ...


class Worker:
    """One thread's renderer."""

    def __init__(self, options: Options) -> None:
        self.identity = (os.getpid(), options)
        self.target = Target(**options)
        opened = self.target.capabilities()
        self.size = (opened.width, opened.height)
        self.scene_of: uuid.UUID | None = None  # The mapping whose set-up the scene holds.

    def reset(self) -> None:
        self.scene_of = None
        self.target.resize(*self.size)
        with self.target.batch() as batch:
            batch.clear()


class ThisThread(threading.local):
    worker: Worker | None = None


this_thread = ThisThread()


@dataclass(frozen=True)
class Assignment(Generic[Item, Result]):
    job: Callable[[Target, Item], Result]
    setup: Callable[[Target], object] | None
    options: Options
    mapping: uuid.UUID

    def attempt(self, item: Item) -> Result:
        worker = this_thread.worker
        if not worker or worker.identity != (os.getpid(), self.options):
            worker = this_thread.worker = Worker(self.options)
        if worker.scene_of != self.mapping:
            worker.reset()
            if self.setup:
                self.setup(worker.target)
                worker.scene_of = self.mapping
        return self.job(worker.target, item)

    def __call__(self, item: Item) -> Result:
        try:
            return self.attempt(item)
        except Error as error:
            if error.code not in RENDERER_FAILURES:
                raise
        this_thread.worker = None
        return self.attempt(item)


def map_jobs(
    executor: Executor | DaskClient,
    job: Callable[[Target, Item], Result],
    items: Iterable[Item],
    *,
    setup: Callable[[Target], object] | None = None,
    ahead: int = 256,
    **options: Unpack[Options],
) -> Iterator[Result]:
    """Gives `job(target, item)` for each item, in order, as the iterator is read.

    Each worker opens one target with `options` and keeps it. A job finds its scene empty; or, with
    `setup`, as that and the worker's earlier jobs left it. At most `ahead` jobs are under way or
    unread at once, so `items` may be endless. Dask runs the jobs of a worker that dies elsewhere.
    """
    pool = executor.get_executor(pure=False) if hasattr(executor, "get_executor") else executor
    assignment = Assignment(job, setup, options, uuid.uuid4())
    waiting: deque[Future[Result]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(assignment, item))
            if len(waiting) >= ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
