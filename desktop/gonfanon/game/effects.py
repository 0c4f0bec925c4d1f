"""The vocabulary in which weapons, special rules and magic items say what they do."""

from enum import StrEnum
from typing import Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from gonfanon.game.dice import Rolled
from gonfanon.game.model import Model
from gonfanon.game.names import Name
from gonfanon.game.profile import Characteristic
from gonfanon.game.steps import Step


class Does(StrEnum):
    # These take `amount`; the first two also take `characteristic`.
    ADD = "add"
    SET = "set"
    TO_HIT = "to_hit"
    TO_BE_HIT = "to_be_hit"
    TO_WOUND = "to_wound"
    ARMOUR = "armour"
    FIXED_ARMOUR = "fixed_armour"
    ARMOUR_PIERCING = "armour_piercing"
    WARD = "ward"
    REGENERATION = "regeneration"
    EXTRA_RANKS = "extra_ranks"
    EXTRA_IMPACT_HITS = "extra_impact_hits"
    COMBAT_RESULT = "combat_result"
    POWER_DICE = "power_dice"
    DISPEL_DICE = "dispel_dice"
    TO_CAST = "to_cast"
    TO_DISPEL = "to_dispel"
    MAGIC_RESISTANCE = "magic_resistance"
    # These take `dice`.
    MULTIPLE_WOUNDS = "multiple_wounds"
    IMPACT_HITS = "impact_hits"
    # These a blow either has or has not.
    REROLL_HITS = "reroll_hits"
    REROLL_WOUNDS = "reroll_wounds"
    NO_ARMOUR_SAVE = "no_armour_save"
    KILLING_BLOW = "killing_blow"
    POISON = "poison"
    FLAMING = "flaming"
    STRIKE_FIRST = "strike_first"
    STRIKE_BEFORE_CHARGERS = "strike_before_chargers"
    STRIKE_LAST = "strike_last"
    # These a whole unit either has or has not.
    FEAR = "fear"
    TERROR = "terror"
    FRENZY = "frenzy"
    HATRED = "hatred"
    STUPIDITY = "stupidity"
    STUBBORN = "stubborn"
    UNBREAKABLE = "unbreakable"
    IMMUNE_TO_PSYCHOLOGY = "immune_to_psychology"
    IMMUNE_TO_PANIC = "immune_to_panic"
    LOWLY = "lowly"
    IGNORES_LOWLY = "ignores_lowly"
    COLD_BLOODED = "cold_blooded"
    UNDEAD = "undead"
    VAMPIRE = "vampire"
    NEVER_MARCHES = "never_marches"
    DAEMON = "daemon"
    STRENGTH_IN_NUMBERS = "strength_in_numbers"
    SKIRMISHERS = "skirmishers"
    FAST_CAVALRY = "fast_cavalry"
    FLY = "fly"
    LARGE_TARGET = "large_target"
    SMALL = "small"
    FREE_BARDING = "free_barding"
    LANCE_FORMATION = "lance_formation"
    BLESSING = "blessing"
    DETACHMENT = "detachment"
    ANIMOSITY = "animosity"
    DISPEL_SCROLL = "dispel_scroll"


TYPED = "typed by hand"
_WITH_AMOUNT = tuple(Does)[: tuple(Does).index(Does.MULTIPLE_WOUNDS)]
QUALITIES = frozenset(tuple(Does)[tuple(Does).index(Does.FEAR) :])


class When(StrEnum):
    """A circumstance. An effect acts when all of its circumstances hold."""

    CHARGING = "charging"
    NOT_CHARGING = "not_charging"
    FIRST_ROUND = "first_round"
    IN_COMBAT = "in_combat"
    SHOOTING = "shooting"
    TO_THE_FRONT = "to_the_front"
    ON_FOOT = "on_foot"
    MOUNTED = "mounted"
    ON_A_STEED = "on_a_steed"  # cavalry, as against a chariot or a monster
    HAND_WEAPON = "hand_weapon"
    SPEAR = "spear"
    FRENZIED = "frenzied"
    BLESSED = "blessed"
    AGAINST_MOUNTED_CHARGE = "against_mounted_charge"
    AGAINST_STRENGTH_5 = "against_strength_5"
    AGAINST_LARGE_TARGET = "against_large_target"
    AGAINST_UNDEAD = "against_undead"
    AGAINST_DAEMONS = "against_daemons"


class Effect(Model):
    does: Does
    amount: int = Field(default=0, ge=-20, le=20)
    characteristic: Characteristic | None = None
    dice: Rolled | None = None
    when: tuple[When, ...] = ()
    # Who gains it when the whole unit has the rule. A rule of one part always acts on that part.
    who: Literal["riders", "mounts", "all"] = "riders"

    @model_validator(mode="after")
    def _complete(self, info: ValidationInfo) -> Self:
        # Stored units may leave out an amount of 0; in figures typed by hand it has been forgotten.
        if info.context == TYPED and self.does in _WITH_AMOUNT and "amount" not in self.model_fields_set:
            raise ValueError("effect_amount")
        if self.does in (Does.ADD, Does.SET) and self.characteristic is None:
            raise ValueError("effect_characteristic")
        if self.does in (Does.MULTIPLE_WOUNDS, Does.IMPACT_HITS) and self.dice is None:
            raise ValueError("effect_dice")
        return self


class RuleKind(StrEnum):
    RULE = "rule"
    EQUIPMENT = "equipment"
    MAGIC_WEAPON = "magic_weapon"
    MAGIC_ITEM = "magic_item"
    SPELL = "spell"


class SpecialRule(Model):
    """A rule, item or spell. `known` names an entry of the rule set's figures, whose effects add to these."""

    name: Name
    known: str | None = None
    kind: RuleKind = RuleKind.RULE
    number: int = Field(default=1, ge=1, le=1000)
    text: Name | None = None
    effects: tuple[Effect, ...] = ()
    casting_value: int | None = Field(default=None, ge=1, le=100)
    remains_in_play: bool = False
    # A spell that its wizard has besides those that he draws.
    always_known: bool = False
    # Makes it a bound spell. 0 where its power level varies.
    bound_power: int | None = Field(default=None, ge=0, le=99)
    # When to remind the players of it.
    step: Step | None = None
    # The effects do only part of what it says.
    partly: bool = False

    @property
    def power(self) -> int | None:
        """What a dispel must reach once the spell is in play."""
        return self.casting_value or self.bound_power or None
