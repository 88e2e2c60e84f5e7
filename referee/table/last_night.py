"""How the last night began, to offer as the answers for the next."""

from collections import Counter

from msgspec import Struct

from referee.hand.rules import house_rules
from referee.ledger.file import Ledger
from referee.ledger.history import last_dealt_night
from referee.ledger.journal import Journal
from referee.ledger.loader import load_stored
from referee.money.amounts import Player, plain
from referee.money.bank import Entry


class LastNight(Struct, frozen=True):
    seats: list[Player] = []
    house: dict[str, str] = {}
    buyin: str = ""
    stacks: bool = False

    @property
    def blinds(self) -> str:
        return self.house.get("blinds", "1/2")

    def house_lines(self, blinds: str) -> list[str]:
        """Last night's rules in their order, since a fixed limit and the blinds each give way to the later one."""
        house = self.house if "blinds" in self.house else {"blinds": blinds} | self.house
        lines = [f"stakes {value}" if key == "blinds" else f"house {key} {value}" for key, value in house.items()]
        if blinds == self.blinds:
            return lines
        return [*(line for line in lines if not line.startswith("stakes")), f"stakes {blinds}"]


def last_night(ledger: Ledger) -> LastNight:
    if not (night := last_dealt_night(ledger)):
        return LastNight()
    journal = Journal(ledger, night)
    state, names = load_stored(journal).state, journal.seats.merged
    first = {entry.player: entry for entry in reversed(journal.entries()) if entry.kind == "buy-in"}
    usual = Counter(map(_as_typed, reversed(first.values())))
    return LastNight(
        seats=list(dict.fromkeys(names.get(player, player) for player in state.seats)),
        house={key: value for key, value in state.house.items() if key not in ("stacks", "buyins")},
        buyin=max(usual, key=usual.__getitem__, default=""),
        stacks=house_rules(state.house).stacks,
    )


def _as_typed(buyin: Entry) -> str:
    return f"{plain(buyin.amount)} cash" if buyin.into_the_box else plain(buyin.amount)
