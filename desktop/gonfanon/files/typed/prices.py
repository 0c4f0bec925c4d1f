"""The prices that the lines of one unit may be giving for it."""

from decimal import Decimal

from gonfanon.files.typed.lines import LEAST_GAME_SIZE
from gonfanon.files.typed.rows import Row
from gonfanon.files.typed.sorting import Draft


def typed_prices(
    draft: Draft, apart: list[Row | None], option_prices: list[Decimal], number: int
) -> list[Decimal]:
    """Players give a unit's total, or the price of each of its parts, or both."""
    line = draft.row.line
    head = list(line.prices) or [each for each in (draft.match and draft.match.price,) if each]
    rows = [row for row, _ in draft.more if not any(row is each for each in apart)] + draft.notes
    below = [price for row in rows for price in row.line.prices[-1:]]
    below += [row.line.each * number for row in rows if row.line.each and not row.line.prices]
    head = head or ([line.each * number] if line.each else [])
    parts = head + below + option_prices
    stated = [draft.total.typed_price] if draft.total and draft.total.typed_price is not None else []
    if not head:
        return stated or [each for each in below if each >= LEAST_GAME_SIZE / 10][-1:] * (len(below) == 1)
    sums = [max(parts), sum(parts, Decimal(0))]
    if 2 * max(parts) < sums[1]:
        sums.reverse()
    return (stated + sums if len(parts) > 1 else sums + stated) if stated else sums
