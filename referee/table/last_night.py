"""How the last night began, to offer as the answers for the next."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from referee.hand.rules import house_rules
from referee.ledger.file import Ledger
from referee.ledger.history import last_dealt_night
from referee.ledger.journal import Journal
from referee.ledger.loader import load_stored
from referee.money.amounts import Player, plain
from referee.money.bank import Entry
from referee.money.pots import in_proportion
from referee.night.tournament.clock import spelled
from referee.night.tournament.record import WHOLE, Tournament
from referee.night.tournament.terms import starting_line


class LastNight(Struct, frozen=True):
    seats: list[Player] = []
    house: dict[str, str] = {}
    buyin: str = ""
    stacks: bool = False
    tournament: Tournament | None = None  # Its first.
    fee_to: Player | None = None
    began_with_cash: bool = False

    @property
    def blinds(self) -> str:
        return self.house.get("blinds", "1/2")

    def house_lines(self, blinds: str) -> list[str]:
        """The lines that set last night's house rules, with these blinds.

        They keep their order, since of a fixed limit and the blinds, whichever is set later wins.
        """
        house = self.house if "blinds" in self.house else {"blinds": blinds} | self.house
        lines = [f"stakes {value}" if key == "blinds" else f"house {key} {value}" for key, value in house.items()]
        if blinds == self.blinds:
            return lines
        return [*(line for line in lines if not line.startswith("stakes")), f"stakes {blinds}"]

    def tournament_line(self, seats: Sequence[Player]) -> str:
        """The line that starts last time's tournament again. The fee is left out unless its collector is seated."""
        if not self.tournament:
            return ""
        return starting_line(self.tournament, self.fee_to if self.fee_to in seats else None).text

    def structure_lines(self, tonight: Tournament) -> list[str]:
        """The lines that set last time's levels and payouts.

        Amounts that do not fit tonight's pool become percentages.
        """
        if not (last := self.tournament):
            return []
        lines = [] if tonight.levels_typed else [f"levels {' '.join(map(spelled, last.levels))}"]
        if last.amounts and sum(last.amounts) == tonight.pool:
            return [*lines, f"payouts {' '.join(map(plain, last.amounts))}"]
        percents = in_proportion(WHOLE, last.amounts, 1) if last.amounts else last.percents
        return [*lines, f"payouts {'/'.join(map(plain, percents))}"] if percents else lines


def last_night(ledger: Ledger) -> LastNight:
    if not (night := last_dealt_night(ledger)):
        return LastNight()
    journal = Journal(ledger, night)
    state, names = load_stored(journal).state, journal.seats.merged
    first = {entry.player: entry for entry in reversed(journal.entries()) if entry.kind == "buy-in"}
    usual = Counter(map(_buy_in_answer, reversed(first.values())))
    tournament = state.tournaments[0] if state.tournaments else None
    fee_to = tournament.fee_to if tournament else None
    return LastNight(
        seats=list(dict.fromkeys(names.get(player, player) for player in state.seats)),
        house={key: value for key, value in state.house.items() if key not in ("stacks", "buyins")},
        buyin=max(usual, key=usual.__getitem__, default=""),
        stacks=house_rules(state.house).stacks,
        tournament=tournament,
        fee_to=names.get(fee_to, fee_to) if fee_to else None,
        began_with_cash=not tournament or any(e.number < tournament.purchases[0].number for e in first.values()),
    )


def _buy_in_answer(buyin: Entry) -> str:
    return f"{plain(buyin.amount)} cash" if buyin.into_the_box else plain(buyin.amount)
