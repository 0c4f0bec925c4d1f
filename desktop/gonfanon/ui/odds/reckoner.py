"""Works odds out in the background, and shows its progress if they take long."""

from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar

from gonfanon.game.messages import UnusableError
from gonfanon.odds.limits import Progress
from gonfanon.ui.widgets.background import Background, Watch
from gonfanon.wording.translator import Translator

_T = TypeVar("_T")
# Work that ends sooner shows no bar, which would only flicker.
_PATIENT_SECONDS = 0.15


class Reckoner(QProgressBar):
    dragging_on = Signal()

    def __init__(self, tr: Translator, refused: Callable[[UnusableError], object]) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(tr("odds.working"))
        self.setProperty("over", False)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.hide()
        self._began = 0.0
        self._work = Background(self)
        self._work.going_on.connect(self._show_progress)
        self._work.ended.connect(self.hide)
        self._work.refused.connect(refused)

    @property
    def is_busy(self) -> bool:
        return self._work.is_busy

    def start(self, work: Callable[[Progress], _T], then: Callable[[_T], object]) -> None:
        self._began = monotonic()
        self._work.start(work, then)

    def stop(self) -> None:
        self._work.stop()

    def _show_progress(self, watch: Watch) -> None:
        self.setValue(int(watch.done * self.maximum()))
        if self.isHidden() and monotonic() - self._began > _PATIENT_SECONDS:
            self.show()
            self.dragging_on.emit()
