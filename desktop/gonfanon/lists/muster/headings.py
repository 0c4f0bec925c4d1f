"""Reads the categories that a source files a choice under."""

from gonfanon.game.names import Name
from gonfanon.game.unit import CHARACTERS, Category
from gonfanon.lists.muster.vocabulary import (
    is_just,
    mentions,
    plain,
    remarks,
    spelling,
    until_taught,
    vocabulary,
)
from gonfanon.lists.selection import Selection


def category_of(choice: Selection) -> Category:
    """A character that also uses a Rare choice is still a character."""
    found = [category for heading in choice.categories if (category := category_named(heading))]
    if any(is_just("character", heading) for heading in choice.categories):
        found.append(Category.HERO)
    is_regiment = any(each.kind == "model" and each.number > choice.number for each in choice.children)
    ranks = [each for each in found if each in CHARACTERS]
    others = [each for each in found if each not in ranks]
    return next(iter(others + ranks if is_regiment else ranks + others), Category.OTHER)


@until_taught(1024)
def category_named(heading: str) -> Category | None:
    names = vocabulary().categories
    return next((each for each in names if spelling(plain(heading)) in map(spelling, names[each])), None)


def is_a_slot(heading: str) -> bool:
    """One of the kinds of choice that the size of the game limits."""
    return bool(category_named(heading)) or spelling(heading) in map(
        spelling, vocabulary().lists["characters"]
    )


def slot_label(heading: str) -> Name | None:
    """In both languages, unless a remark makes it a kind of its own."""
    is_usual = is_a_slot(heading) and not remarks(heading)
    return vocabulary().labels[category_named(heading) or "characters"] if is_usual else None


def is_character(choice: Selection) -> bool:
    return category_of(choice) in CHARACTERS


def is_mercenary(choice: Selection) -> bool:
    return mentions("mercenary", *choice.categories)
