"""A place in a layout whose content is made anew."""

from PySide6.QtWidgets import QWidget

from gonfanon.ui.widgets.keyboard import hand_over
from gonfanon.ui.widgets.layouts import Item, column, plain


class Swap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._content = plain()
        self._box = column(self._content)
        self.setLayout(self._box)

    def put(self, *items: Item, gap: int = 8) -> None:
        old, self._content = self._content, plain(*items, gap=gap)
        self._box.replaceWidget(old, self._content)
        self._content.show()
        hand_over(old, self._content)
        # The old content may be handling the very click that replaces it.
        old.hide()
        old.deleteLater()
