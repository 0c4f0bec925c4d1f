"""The rules reference, as a page of the screen."""

from gonfanon.desk.desk import Desk
from gonfanon.ui.reference import Reference
from gonfanon.ui.rules.page import Page
from gonfanon.ui.screen import Host
from gonfanon.ui.widgets.layouts import column


class ReferencePage(Page):
    def __init__(self, desk: Desk, host: Host) -> None:
        super().__init__(desk, host)
        self._reference = Reference(desk.rule_set, self.words)
        self.setLayout(column(self._reference))

    def take_focus(self) -> None:
        self._reference.query.setFocus()

    def refresh(self) -> None:
        self._reference.use(self.desk.rule_set)
