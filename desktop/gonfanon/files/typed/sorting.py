"""Decides what each line is: a title, a heading, a total, a unit, more of the unit above, or a note."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from gonfanon.files.typed.index import Index, category, is_regiment, label, price
from gonfanon.files.typed.lines import AMOUNT, LEAST_GAME_SIZE, Line, Phrase, amount, keys_of, read_line
from gonfanon.files.typed.matching import Options, UnitMatch, options_in, unit_matches
from gonfanon.files.typed.names import EXACT, HEAD, PART, WHOLE
from gonfanon.files.typed.own_units import is_gear
from gonfanon.files.typed.rows import AS_NOTE, AS_OWN_UNIT, MOST_CHOICES, WHOLE_LINE, Answers, Became, Row
from gonfanon.files.typed.text import TypedText
from gonfanon.files.typed.words import is_word, lexicon
from gonfanon.game.messages import Text, say
from gonfanon.game.names import fold
from gonfanon.game.unit import CHARACTERS, Category

# Two readings of a line that are worth nearly the same are put to the player.
_CLEAR_LEAD = 8
_OUT_OF_REACH = 70
# How much likelier it is that an indented line goes on with the unit above.
_INDENTED = 1.25


@dataclass(eq=False)
class Draft:
    """A unit with all the lines that speak of it."""

    row: Row
    # None for a unit of the player's own.
    match: UnitMatch | None
    category: Category
    phrases: tuple[Phrase, ...] = ()
    more: list[tuple[Row, Options]] = field(default_factory=list)
    notes: list[Row] = field(default_factory=list)
    profile: str = ""
    total: Row | None = None


class Sorter:
    def __init__(self, text: TypedText, index: Index | None, answers: Answers) -> None:
        self.rows = (
            [Row(line, Became.TITLE, line.text) for line in text.heading.lines] if text.heading else []
        )
        self.drafts: list[Draft] = []
        # Notes above the first unit.
        self.preamble: list[Row] = []
        self.limit: Decimal | None = None
        self.other_points = Decimal(0)
        self._index, self._answers, self._is_signed = index, answers, text.heading is not None
        self._heading: tuple[Category, ...] = ()
        self._open: Draft | None = None
        self._carried: tuple[Phrase, ...] = ()
        # A line that says only "Detachments", while the lines that follow are under it.
        self._marker: Line | None = None
        for place, line in enumerate(text.lines):
            self._sort(line, text.lines[place + 1] if place + 1 < len(text.lines) else Line(0, ""))

    def _sort(self, line: Line, following: Line) -> None:
        if (note := line.after("note")) is not None:
            self._note(Row(line, Became.NOTE, note))
        elif self._open and not self._open.match and (profile := line.after("profile")):
            self._open.profile = profile
            self.rows.append(Row(line, Became.OPTIONS, options=[profile]))
        elif self._open and self._open.match and is_word("detachment", line.text):
            self._marker = line
            self.rows.append(Row(line, Became.HEADING, line.text))
        elif self._open and self._open.match and (size := _just_a_size(line)):
            self.rows.append(row := Row(line, Became.OPTIONS, options=[line.text]))
            self._open.more.append((row, Options(numbers=[size])))
        elif following.after("profile") and self._is_signed:
            self._start(Row(line, Became.OWN_UNIT), None, line)
        elif not self._is_figure(line) and (rest := self._past_heading(line, following)):
            self._entry(line, rest, following)

    def _is_figure(self, line: Line) -> bool:
        """A total, a limit, or points that belong to no unit."""
        words, first = lexicon().words, line.phrases[0].names if line.phrases else ()
        figures = [amount(each) for each in re.findall(AMOUNT, line.text, re.IGNORECASE)]
        if not figures:
            return False
        if _is_among(first, words["limit"]):
            self.limit = figures[0]
            self.rows.append(Row(line, Became.TITLE, line.text))
        elif _is_among(first, words["other_points"]):
            self.other_points += figures[0]
            self.rows.append(Row(line, Became.HEADING, say("typed.other_points"), price=figures[0]))
        elif _is_among(first, words["total"]) or line.names[:1] == ("total",) or not line.names:
            if "/" in line.text and len(figures) > 1 and figures[-1] >= LEAST_GAME_SIZE:
                self.limit = figures.pop()
            self.rows.append(row := Row(line, Became.TOTAL, typed_price=max(figures)))
            if self._open and not self._open.total and not _categories(first[1:]):
                self._open.total = row
        else:
            return False
        return True

    def _past_heading(self, line: Line, following: Line) -> Line | None:
        """What is left of the line, since a heading may share it with a unit."""
        first = line.phrases[0] if line.phrases and not line.phrases[0].quoted else None
        categories = _categories(first.names) if first else ()
        if not first or not categories:
            return line
        rest = replace(line, phrases=line.phrases[1:])
        # "Lord" is also a unit of the Dwarfs.
        scores = self._index.units.exactly(first.names).values() if self._index else ()
        if max(scores, default=0) >= EXACT and not fold(first.text).endswith("s"):
            is_named_next = self._is_plainly_a_unit(rest if rest.names else following, categories)
            if self._heading == categories or not is_named_next:
                return line
        self._heading, self._open = categories, None
        if not all(is_word("about_slots", name) or is_word("negation", name) for name in rest.names):
            return rest
        self.rows.append(
            Row(line, Became.HEADING, say(f"category.{categories[0]}") if len(categories) == 1 else line.text)
        )
        return None

    def _is_plainly_a_unit(self, line: Line, categories: Sequence[Category]) -> bool:
        matches = unit_matches(line, self._index, categories) if self._index else []
        return any(match.score >= WHOLE and category(match.unit) in categories for match in matches[:1])

    def _entry(self, whole: Line, line: Line, following: Line) -> None:
        line, self._carried = replace(line, phrases=self._carried + line.phrases), ()
        if self._marker and (line.is_under(self._marker) or self.rows[-1].line is self._marker):
            line = replace(
                line, phrases=read_line(line.number, f"{self._marker.names[0]} {line.text}").phrases
            )
        else:
            self._marker = None
        matches = unit_matches(line, self._index, self._heading) if self._index else []
        best, draft = matches[0] if matches else None, self._open
        is_under = draft is not None and line.is_under(draft.row.line)
        if self._announces(line, following, best):
            self._carried = line.phrases
            self.rows.append(Row(whole, Became.HEADING, whole.text))
        elif draft and (options := self._as_options(line, draft, best, is_under)):
            row = Row(whole, Became.OPTIONS)
            if best and self._stands_apart(row, options, best):
                self._start(row, best, line)
            else:
                draft.more.append((row, options))
                self.rows.append(row)
        elif self._is_title(line, best):
            self.rows.append(Row(whole, Became.TITLE, whole.text))
        else:
            self._unit_or_note(Row(whole, Became.UNIT), line, matches, is_under)

    def _stands_apart(self, row: Row, options: Options, best: UnitMatch) -> bool:
        """ "10 Archers" indented under Spearmen may be their detachment, or a regiment."""
        meanings = options.mentions[0].meanings if options.mentions else {}
        inner = [path[-1] for each, score in meanings.items() for path in each.paths if score <= PART]
        if best.score < EXACT or row.line.bullet == "+" or not any(each.kind == "unit" for each in inner):
            return False
        choices: dict[str, Text] = {each.key: label(each) for each in (inner[0], best.unit)}
        return row.ask(WHOLE_LINE, best.text, choices, inner[0].key, self._answers) == best.unit.key

    def _announces(self, line: Line, following: Line, best: UnitMatch | None) -> bool:
        """As "Battle standard:" does, above a captain."""
        traits = lexicon().traits
        is_office = _is_among(line.names, (*traits["general"], *traits["battle_standard"]))
        stands_alone = line.text.endswith(":") or (self._open is None and not line.prices)
        return is_office and stands_alone and self._is_plainly_a_unit(following, CHARACTERS)

    def _as_options(self, line: Line, draft: Draft, best: UnitMatch | None, is_under: bool) -> Options | None:
        if not draft.match or not self._index:
            is_unit = best is not None and best.score >= WHOLE and not is_under
            is_more = (is_under and not (line.prices and _size_of(line))) or _is_gear(line)
            return Options() if is_more and not is_unit else None
        options = options_in(line.phrases, self._index.options(draft.match.unit))
        if best and best.unit is draft.match.unit:
            if is_under and _is_repeated(draft, best, options):
                return replace(best.options, numbers=[best.size] if best.size else [])
            if best.score >= EXACT and options.worth <= best.worth + _CLEAR_LEAD:
                return None
        if is_under and best and options.worth * _INDENTED >= best.worth:
            return options
        if best and options.worth <= best.worth:
            return None
        enough = 1 if is_under else len(line.names) / 2 + 0.5
        is_clear = any(mention.clarity == 1 for mention in options.mentions) or not options.unknown
        is_regiment_like = (_size_of(line) or 0) > 3 and bool(options.unknown)
        is_known = options.known_words >= enough and (is_under or is_clear)
        return options if is_known and not is_regiment_like else None

    def _is_title(self, line: Line, best: UnitMatch | None) -> bool:
        if self.drafts or self._heading or self._is_signed:
            return False
        if any(each >= LEAST_GAME_SIZE for each in line.prices):
            return not (best and best.score >= WHOLE and best.options.known_words > 1)
        # The Vampire Counts are an army; a Vampire Count leads it.
        army = self._index.catalogue.name if self._index else None
        if army and fold(line.text) in (fold(army.en), fold(army.fr)):
            return True
        is_unit = (
            line.prices
            or _size_of(line)
            or (best and best.score >= HEAD and not best.is_muddled and _is_mostly(best, line))
        )
        return not is_unit and not self.rows

    def _unit_or_note(self, row: Row, line: Line, matches: list[UnitMatch], is_under: bool) -> None:
        has_figures = bool(line.prices or line.each or _size_of(line))
        matches = [each for each in matches if _is_mostly(each, line) or (has_figures and each.score >= PART)]
        rivals = [each for each in matches if each.worth > matches[0].worth - _CLEAR_LEAD]
        fitting = [each for each in rivals if not each.is_muddled and _costs_as_typed(each, line)]
        best = fitting[0] if fitting else matches[0] if matches else None
        is_struck_out = best is not None and 0 in (best.size, best.copies)
        if best and not is_struck_out and (len(fitting) == 1 or (len(rivals) == 1 and _is_sure(best))):
            self._start(row, best, line)
            return
        unmatched = (
            AS_OWN_UNIT
            if has_figures and not is_struck_out and not (is_under and not _size_of(line))
            else AS_NOTE
        )
        offered = (
            {}
            if is_struck_out
            else {
                each.unit.key: each
                for each in matches[:MOST_CHOICES]
                if each.worth > matches[0].worth - _OUT_OF_REACH
            }
        )
        is_likely = best is not None and offered and best.score >= PART and not best.is_muddled
        is_named = best is not None and offered and best.score > WHOLE and _is_mostly(best, line)
        guess = best.unit.key if best and best.unit.key in offered and (is_likely or is_named) else unmatched
        choices: dict[str, Text] = {key: label(each.unit) for key, each in offered.items()}
        choices |= {AS_OWN_UNIT: say("typed.as_own_unit"), AS_NOTE: say("typed.as_note")}
        typed = (best.phrase if best.is_muddled else best.text) if best else line.text
        chosen = row.ask(WHOLE_LINE, typed, choices, guess, self._answers, doubtful=bool(offered))
        if chosen == AS_NOTE:
            row.became, row.text, row.kept = Became.NOTE, row.line.text, [row.line.text]
            self._note(row)
        else:
            self._start(row, offered.get(chosen), line)

    def _start(self, row: Row, match: UnitMatch | None, line: Line) -> None:
        row.became = Became.UNIT if match else Became.OWN_UNIT
        self._open = Draft(row, match, self._heading[-1] if self._heading else Category.OTHER, line.phrases)
        self.drafts.append(self._open)
        self.rows.append(row)

    def _note(self, row: Row) -> None:
        (self.drafts[-1].notes if self.drafts else self.preamble).append(row)
        self.rows.append(row)


def _is_among(keys: tuple[str, ...], names: Sequence[str]) -> bool:
    return bool(keys) and keys in map(keys_of, names)


def _categories(keys: tuple[str, ...]) -> tuple[Category, ...]:
    heading = next((kind for kind, names in lexicon().headings.items() if _is_among(keys, names)), None)
    return CHARACTERS if heading == "characters" else (Category(heading),) if heading else ()


def _size_of(line: Line) -> int | None:
    words = line.phrases[0].words if line.phrases else ()
    return next(
        (word.number for place, word in enumerate(words) if word.number and (word.times or not place)), None
    )


def _just_a_size(line: Line) -> int | None:
    """As in "20 models"."""
    return _size_of(line) if not line.names and not line.prices and any(map(str.isalpha, line.text)) else None


def _is_repeated(draft: Draft, again: UnitMatch, as_options: Options) -> bool:
    """Other programs repeat a unit's name under it, with its size and options."""
    is_sized = _size_of(draft.row.line) or any(options.numbers for _, options in draft.more)
    is_named = again.score >= EXACT or (_is_sure(again) and bool(as_options.unknown))
    return is_named and not is_sized and (bool(again.size) or not draft.more)


def _is_gear(line: Line) -> bool:
    return bool(line.phrases) and not _size_of(line) and all(is_gear(phrase) for phrase in line.phrases)


def _is_mostly(match: UnitMatch, line: Line) -> bool:
    """A sentence that happens to name a unit is not one."""
    return 2 * match.known_words >= len(line.names) - len(keys_of(match.nickname))


def _is_sure(match: UnitMatch) -> bool:
    return not match.is_muddled and (match.score >= HEAD or (match.score >= PART and match.words > 1))


def _costs_as_typed(match: UnitMatch, line: Line) -> bool:
    """The typed price vouches for a name that is only part of the unit's."""
    size = (match.size or 0) if is_regiment(match.unit) else 1
    total = price(match.unit) + size * sum(
        price(each) for each in match.unit.choices.values() if each.kind == "model"
    )
    for mention in match.options.mentions:
        for path in max(mention.meanings, key=lambda meaning: mention.meanings[meaning]).paths:
            total += price(path[-1]) * (size if path[-1].entry.per_model else mention.number or 1)
    return match.score >= PART and bool({total, total * match.copies} & {*line.prices, match.price})
