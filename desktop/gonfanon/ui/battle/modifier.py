"""Puts a modifier or a lasting spell on a unit."""

from gonfanon.battle import edits
from gonfanon.battle.records import Lasts, Modifier, Spell
from gonfanon.game.effects import Does, Effect, RuleKind, SpecialRule
from gonfanon.game.messages import Message, say
from gonfanon.game.names import Language, Name, fold
from gonfanon.game.profile import Characteristic
from gonfanon.ui.battle.table import Table
from gonfanon.ui.widgets.controls import Choice, counter, field, label
from gonfanon.ui.widgets.dialog import Dialog
from gonfanon.ui.widgets.layouts import row
from gonfanon.wording.translator import Translator

# What each does, and the amount that it starts from.
_AMOUNTS = {
    Does.TO_HIT: 1,
    Does.TO_BE_HIT: -1,
    Does.TO_WOUND: 1,
    Does.ARMOUR: 1,
    Does.WARD: 5,
    Does.COMBAT_RESULT: 1,
}
_SWITCHES = (Does.REROLL_HITS, Does.REROLL_WOUNDS)

# An effect, the id of a known rule, or nothing but a reminder.
_Gift = Effect | str | None


def ask_modifier(table: Table, unit_id: str | None, spell: Spell | None = None) -> None:
    tr = table.tr
    known = {
        key: rule
        for key, rule in table.battle.rule_set.figures.special_rules.items()
        if rule.kind is RuleKind.RULE and rule.effects
    }
    effects = [Effect(does=Does.ADD, characteristic=each, amount=1, who="all") for each in Characteristic]
    effects += [Effect(does=does, amount=amount, who="all") for does, amount in _AMOUNTS.items()]
    effects += [Effect(does=does, who="all") for does in _SWITCHES]
    gifts: list[tuple[_Gift, str]] = [(None, tr("battle.only_a_reminder"))]
    if unit_id:
        gifts += [(each, tr.text(_named(each))) for each in effects]
        gifts += sorted(
            ((key, tr.text(rule.name)) for key, rule in known.items()), key=lambda pair: fold(pair[1])
        )
    gift, amount = Choice(tr("battle.effect"), gifts), counter(tr("battle.amount"), 0, -10, 10)
    lasts = Choice(
        tr("battle.lasts"),
        [(each, tr(f"lasts_name.{each}")) for each in Lasts if spell or each is not Lasts.SPELL],
        Lasts.SPELL,
    ).fitted()
    name = field(tr("battle.modifier_name"), tr.text(spell.rule.name) if spell else "")

    def suit(chosen: _Gift) -> None:
        amount.setEnabled(isinstance(chosen, Effect) and bool(chosen.amount))
        amount.setValue(chosen.amount if isinstance(chosen, Effect) else 0)

    def add() -> None:
        chosen = gift.value.but(amount=amount.value()) if isinstance(gift.value, Effect) else gift.value
        typed = (
            spell.rule.name
            if spell and name.text() == tr.text(spell.rule.name)
            else Name.of(name.text().strip())
        )
        rule = SpecialRule(
            name=typed if typed.en else known[chosen].name if isinstance(chosen, str) else _described(chosen),
            known=chosen if isinstance(chosen, str) else None,
            effects=(chosen,) if isinstance(chosen, Effect) else (),
            text=spell.rule.text if spell else None,
            casting_value=spell.rule.power if spell else None,
        )
        table.command(
            edits.add_modifier,
            Modifier(
                rule, lasts.value, unit_id, spell.caster if spell and lasts.value is Lasts.SPELL else None
            ),
        )()

    gift.on_choice(suit)
    suit(None)
    title = table.name(unit_id) if unit_id else tr("battle.lasting_effect")
    Dialog(table.owner, title).ask(
        tr,
        tr("battle.keep"),
        add,
        row(label(gift.accessibleName()), (gift, 1), amount),
        row(label(lasts.accessibleName()), (lasts, 1)),
        name,
    )


def _named(effect: Effect) -> Message:
    return say(
        f"characteristic_name.{effect.characteristic}" if effect.characteristic else f"modifier.{effect.does}"
    )


def _described(effect: Effect | None) -> Name:
    """In both languages, since the battle may be read in the other."""

    def text(tr: Translator) -> str:
        if effect is None:
            return tr("battle.only_a_reminder")
        amount = (
            f"{effect.amount}+" if effect.does is Does.WARD else f"{effect.amount:+}" if effect.amount else ""
        )
        return f"{tr.text(_named(effect))} {amount}".strip()

    return Name(en=text(Translator(Language.ENGLISH)), fr=text(Translator(Language.FRENCH)))
