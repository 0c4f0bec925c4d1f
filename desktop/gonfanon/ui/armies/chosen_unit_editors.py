"""The unit editor for a unit whose size and price follow its options."""

from PySide6.QtWidgets import QWidget

from gonfanon.game.unit import TroopType
from gonfanon.ui.widgets.controls import label
from gonfanon.ui.widgets.layouts import plain
from gonfanon.ui.widgets.unit_editor import UnitEditor


class ChosenUnitEditor(UnitEditor):
    """For a unit from a catalogue. A corrected size, price or profile would no longer follow its options."""

    OFFICES = ()

    def _profiles(self) -> QWidget:
        for locked in (self.models, self.points):
            locked.setEnabled(False)
        return label(self._tr("armies.locked"), "quiet", wrap=True)

    def _retype(self, kind: TroopType) -> None:
        self._change(type=kind)


class RecognisedUnitEditor(UnitEditor):
    """For a unit from BattleScribe data, whose profiles and roles were worked out and may be wrong."""

    OFFICES = ()

    def _profiles(self) -> QWidget:
        for locked in (self.models, self.points):
            locked.setEnabled(False)
        return plain(self.parts, label(self._tr("data.remembered"), "quiet", wrap=True))
