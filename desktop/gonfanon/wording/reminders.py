"""The reminders of a step of a battle."""

from collections import defaultdict

from gonfanon.battle.state import Battle
from gonfanon.game.effects import RuleKind, SpecialRule
from gonfanon.game.steps import Step
from gonfanon.rules.secrets import is_secret
from gonfanon.rules.special import is_automated, resolved
from gonfanon.wording.reasons import HOUSE_MARK, Line
from gonfanon.wording.translator import Translator

_LONGEST_TEXT = 220
_MOST_OWNERS = 3
# Here the units in hand are known, and all that the program does not apply to them is worth seeing.
_STEPS_OF_BLOWS = (Step.SHOOTING, Step.COMBAT)


def reminders(battle: Battle, in_hand: tuple[str, ...] | None, secrets: bool, tr: Translator) -> list[Line]:
    rule_set, step = battle.rule_set, battle.step
    club = [
        Line(f"{HOUSE_MARK} {tr('words.labelled', label=rule.name, text=rule.text)}", is_house=True)
        for rule in rule_set.club_rules
        if rule.step is step
    ]
    owners: dict[SpecialRule, list[str]] = defaultdict(list)
    # The enemy's rules bear on shooting only once he is a target.
    enemies = [] if step is Step.SHOOTING and in_hand is None else battle.living(1 - battle.side)
    for piece in (*battle.living(battle.side), *enemies):
        if in_hand is not None and not {piece.id, piece.orders.host}.intersection(in_hand):
            continue
        for rule in piece.troops.unit.all_rules:
            whole = resolved(rule, rule_set)
            by_hand = not is_automated(rule, rule_set)
            is_due = whole.step is step or (
                whole.step is None and in_hand is not None and step in _STEPS_OF_BLOWS
            )
            is_cast = rule.kind is RuleKind.SPELL or rule.bound_power is not None
            if by_hand and is_due and not is_cast and (secrets or not is_secret(rule)):
                owners[whole].append(tr.text(piece.name))
    return club + [_line(rule, tuple(dict.fromkeys(names)), tr) for rule, names in owners.items()]


def _line(rule: SpecialRule, owners: tuple[str, ...], tr: Translator) -> Line:
    text = " ".join(tr.text(rule.text or "").split())
    if len(text) > _LONGEST_TEXT:
        text = f"{text[:_LONGEST_TEXT]}…"
    if len(owners) > _MOST_OWNERS:
        owners = (*owners[: _MOST_OWNERS - 1], tr("battle.and_others", count=len(owners) - _MOST_OWNERS + 1))
    name = tr.text(rule.name)
    if not all(owner.rstrip(" 0123456789") == name for owner in owners):
        name = tr("battle.reminder", rule=rule.name, units=owners)
    return Line(
        f"• {tr('words.labelled', label=name, text=text) if text else name}",
        topic=f"special:{rule.known}" if rule.known else "",
    )
