"""Which units of a list are printed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from gonfanon.game.unit import Unit
from gonfanon.ui.widgets.controls import button, label, tick, tip
from gonfanon.ui.widgets.layouts import column, row
from gonfanon.ui.widgets.swap import Swap
from gonfanon.wording.translator import Translator


class UnitTicks(QWidget):
    """It remembers the units left out, so that one added to the list later is printed."""

    def __init__(self, tr: Translator, changed: Callable[[], object]) -> None:
        super().__init__()
        self._tr, self._changed = tr, changed
        self._names: dict[str, str] = {}
        self._left_out: set[str] = set()
        self._ticks = Swap()
        head = row(
            (label(tr("print_screen.units"), "section", wrap=True), 1),
            button(tr("print_screen.all"), partial(self._tick_all, True), "flat"),
            button(tr("print_screen.none"), partial(self._tick_all, False), "flat"),
            gap=0,
        )
        self.setLayout(column(head, self._ticks, gap=0))

    @property
    def unit_ids(self) -> frozenset[str] | None:
        """None for all."""
        return frozenset(self._names.keys() - self._left_out) if self._left_out else None

    def offer(self, units: Sequence[Unit], afresh: bool) -> None:
        names = {unit.id: _name(unit, self._tr) for unit in units}
        if afresh or names != self._names:
            self._names = names
            self._left_out = set() if afresh else self._left_out & names.keys()
            self._draw()

    def _draw(self) -> None:
        self._ticks.put(*(self._box(unit_id, name) for unit_id, name in self._names.items()), gap=2)

    def _box(self, unit_id: str, name: str) -> QWidget:
        box = tick(name, unit_id not in self._left_out, partial(self._tick, unit_id))
        # A long name is cut short rather than widening the panel.
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.setToolTip(tip(name))
        return box

    def _tick(self, unit_id: str, ticked: bool) -> None:
        (self._left_out.discard if ticked else self._left_out.add)(unit_id)
        self._changed()

    def _tick_all(self, ticked: bool) -> None:
        self._left_out = set() if ticked else set(self._names)
        self._draw()
        self._changed()


def _name(unit: Unit, tr: Translator) -> str:
    """With its size and points, which tell apart two units of one name."""
    name = tr("words.times", number=unit.models, name=unit.label) if unit.models > 1 else tr.text(unit.label)
    return f"{name} · {tr.points(unit.points)}"
