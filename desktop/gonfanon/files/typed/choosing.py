"""Makes the picks of a typed line in the evaluator's tree."""

from gonfanon.files.typed.picks import Pick, twins
from gonfanon.lists.catalogue.editing import Editor
from gonfanon.lists.catalogue.members import Member
from gonfanon.lists.catalogue.nodes import Node


def choose(editor: Editor, parent_id: str, picks: list[Pick]) -> None:
    parent = editor.evaluation.nodes[parent_id]
    picks = sorted(picks, key=lambda each: len(twins(parent.member, each.member)) > 1)
    for place, pick in enumerate(picks):
        member = pick.member = _on_offer(editor, parent, pick)
        children = editor.evaluation.nodes[parent_id].children if member.kind != "unit" else ()
        default = next((child.id for child in children if child.member is member), None)
        # Two typed for a choice of one both stay, and the list's problems say so.
        has_rival = any(set(each.member.groups) & set(member.groups) for each in picks[:place])
        takes_place = any(group.has_minimum for group in member.groups[-1:]) and not has_rival
        pick.id = default or (editor.choose if takes_place else editor.add)(parent_id, member.key)
        model = next(
            (each for each in editor.evaluation.nodes[pick.id].children if each.member.kind == "model"), None
        )
        if pick.number:
            editor.set_number(model.id if model else pick.id, pick.number)
        choose(editor, pick.id, pick.picks)


def _on_offer(editor: Editor, parent: Node, pick: Pick) -> Member:
    alike, evaluation = twins(parent.member, pick.member), editor.evaluation
    if len(alike) < 2 or pick.picks or parent.is_force:
        return pick.member
    return next(
        (each for each in alike if not evaluation.hider(evaluation.phantom(each, parent))), pick.member
    )
