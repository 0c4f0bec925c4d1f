"""Things to tell a player, kept as keys until `wording` puts them into a language."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from gonfanon.game.names import Name


@dataclass(frozen=True)
class Message:
    key: str
    args: "Mapping[str, Argument]" = field(default_factory=dict, hash=False)


Text: TypeAlias = str | Name | Message
Argument: TypeAlias = int | float | Text | tuple[Text, ...]


def say(key: str, /, **args: Argument) -> Message:
    """An argument named `count` chooses between singular and plural."""
    return Message(key, args)


class UnusableError(Exception):
    """Input that cannot be used. Each problem gives the place, the cause and the remedy."""

    def __init__(self, *problems: Message, file: str | None = None) -> None:
        super().__init__(file, *problems)
        self.problems = problems
        self.file = file


def together(faults: Sequence[UnusableError]) -> UnusableError:
    return (
        faults[0] if len(faults) == 1 else UnusableError(*(told for each in faults for told in _told(each)))
    )


def _told(fault: UnusableError) -> Iterator[Message]:
    for problem in fault.problems:
        yield say("error.in_file", file=fault.file, problem=problem) if fault.file else problem
