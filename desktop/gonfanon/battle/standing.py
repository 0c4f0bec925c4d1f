"""Victory points as they stand."""

from gonfanon.battle.state import Battle
from gonfanon.game.reasons import Explained, because
from gonfanon.rules.victory import victory_points


def points(battle: Battle, side: int) -> Explained:
    enemy = [each.troops for each in battle.of_side(1 - side) if not each.orders.is_fanatic]
    earned = victory_points(enemy, battle.rule_set, (battle.quarters or (0, 0))[side])
    other = battle.other_points[side]
    return earned.plus(because("log.added_by_hand", other)) if other else earned


def lead(battle: Battle) -> int:
    """Of the first side."""
    return points(battle, 0).value - points(battle, 1).value
