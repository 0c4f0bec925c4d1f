"""Long work, off the UI thread. Only the last piece asked for is ever handed over."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from threading import main_thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from gonfanon.game.messages import UnusableError

_T = TypeVar("_T")
_GLANCE_MILLISECONDS = 10


class Watch:
    """All that the two threads share. The work calls it with its progress, and is stopped there."""

    def __init__(self) -> None:
        self.done, self.doing, self.is_wanted = 0.0, "", True

    def __call__(self, done: float, doing: str = "") -> None:
        self.done, self.doing = done, doing
        if not self.is_wanted or not main_thread().is_alive():
            raise CancelledError


class Background(QObject):
    """The worker is watched rather than heard from, so it never touches a widget, and may outlive one."""

    # At each glance while it works, with the `Watch`.
    going_on = Signal(object)
    # Done or stopped.
    ended = Signal()
    refused = Signal(UnusableError)
    broke_down = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._job: tuple[Future[Any], Callable[[Any], object]] | None = None
        self._watches: list[Watch] = []
        self._timer = QTimer(self, interval=_GLANCE_MILLISECONDS)
        self._timer.timeout.connect(self._glance)
        self.destroyed.connect(partial(_cancel, self._watches))

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[Watch], _T], then: Callable[[_T], object]) -> None:
        self.stop()
        self._watches.append(Watch())
        self._job = self._worker.submit(work, self._watches[0]), then
        self._timer.start()

    def stop(self) -> None:
        _cancel(self._watches)
        if self._job:
            self._job[0].cancel()
        self._job = None
        self._timer.stop()
        self.ended.emit()

    def _glance(self) -> None:
        if self._job is None:
            return
        future, then = self._job
        if not future.done():
            self.going_on.emit(self._watches[0])
            return
        self.stop()
        match future.exception():
            case None:
                then(future.result())
            case UnusableError() as error:
                self.refused.emit(error)
            case fault:
                self.broke_down.emit()
                raise fault


def _cancel(watches: list[Watch], *_: object) -> None:
    while watches:
        watches.pop().is_wanted = False
