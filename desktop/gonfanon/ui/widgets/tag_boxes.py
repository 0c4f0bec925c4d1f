"""The tags of a unit, to tick."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from gonfanon.game.unit import Tag, TroopType, Unit
from gonfanon.ui.widgets.controls import tick, tip
from gonfanon.ui.widgets.layouts import Flow
from gonfanon.wording.translator import Translator


class TagBoxes(QWidget):
    """Ticked as proposed until the player says otherwise."""

    def __init__(self, tr: Translator, toggled: Callable[[Tag, bool], object]) -> None:
        super().__init__()
        self.boxes = {tag: self._box(tag, tr, toggled) for tag in Tag}
        self.setLayout(Flow(*self.boxes.values(), gap=10))

    def show_tags(self, fielded: Unit) -> None:
        for tag, box in self.boxes.items():
            box.setChecked(fielded.tagged(tag))
        self.boxes[Tag.SPEARS].setEnabled(fielded.type is TroopType.INFANTRY)

    @staticmethod
    def _box(tag: Tag, tr: Translator, toggled: Callable[[Tag, bool], object]) -> QCheckBox:
        box = tick(tr(f"tag.{tag}"), act=lambda ticked: toggled(tag, ticked))
        box.setToolTip(tip(tr(f"tag_text.{tag}")))
        return box
