"""Whatever a hand offers, it takes. The lines are built as a pad would build them, with no knowledge of the game."""

import pytest
from msgspec.structs import replace

from referee.cards.card import JOKERS, rank_of, spell
from referee.errors import Refused
from referee.hand.commands import options
from referee.language.command import Name
from referee.language.names import typed
from referee.language.options import Amount, NewCards, Number, OneOf, Players
from referee.money.amounts import LARGEST_AMOUNT, plain
from referee.night import commands
from tests.games.calls import NAMES, calls_of
from tests.games.random_play import PLAYERS, RandomDealer


def filled(option, pick, fresh, shown):
    """A plain line from the option. The ends of each range are as likely as all between."""
    words, named = [typed(option.by)] if option.by else [], []
    words.append(option.verb)
    for part in option.parts:
        match part:
            case Players():
                among = [player for player in part.among if not (part.others and player in named)]
                named = pick.sample(among, pick.randint(part.least, len(among) if part.several else 1))
                words += map(typed, named)
            case Amount(least, unit, most):
                most = most if most < LARGEST_AMOUNT else (least // unit + 50) * unit
                between = pick.randint(least, most) // unit * unit
                words.append(plain(pick.choice([least, most, max(least, between)])))
            case Number(least, most):
                words.append(str(pick.randint(least, most)))
            case NewCards(least, most, again):
                count = min(pick.choice([least, most, pick.randint(least, most)]), again + len(fresh))
                old = shown[option.players[0]] if again else ()
                words.append(spell([*old, *(fresh.pop() for _ in range(count - again))]))
            case OneOf():
                words.append(pick.choice(part.words))
            case _:
                words.append(str(part))
    return " ".join(words)


class TriesEveryOption(RandomDealer):
    tried = 0

    def _go_on(self):
        driver = self.night.driver
        for option in options(driver):
            fresh = self._cards_for(option)
            if sum(part.least for part in option.parts if isinstance(part, NewCards)) <= len(fresh):
                self._try(
                    option, filled(self._without_earned_cards(option), self.random, fresh, driver.hand.cards.shown)
                )
        super()._go_on()

    def _cards_for(self, option):
        """Some games count a hand by its ranks, which no blank tells: a four earns a card, or a turned rank goes."""
        hand = self.night.driver.hand
        by_rank = option.verb == "show" and hand.game.contest
        turned = map(rank_of, hand.cards.typed[0]) if by_rank and hand.contest(5).left_by_board else ()
        special = {*turned, *(hand.game.earns_a_card if by_rank else ())}
        return [card for card in self._fresh(hand) if card in JOKERS or rank_of(card) not in special]

    def _without_earned_cards(self, option):
        if option.verb != "show" or not self.night.driver.game.earns_a_card:
            return option
        return replace(option, parts=[option.parts[0], replace(option.parts[1], most=option.parts[1].least)])

    def _try(self, option, line):
        trial = commands.copy_of(self.night)
        try:
            (command,) = commands.parse(trial, line)
            stored = commands.apply(trial, command)
        except Refused as refusal:
            pytest.fail("\n".join([*self.lines, f"{line}: {refusal}", repr(option)]))
        assert command.verb == option.verb
        for each in stored:  # A rename finds a player only in a `Name`, or in a field that is declared to hold one.
            text = [word for word in each.line if not isinstance(word, Name)]
            assert set(PLAYERS).isdisjoint([*text, each.word, *each.words, *(clause.word for clause in each.clauses)])
        self.tried += 1


@pytest.mark.parametrize("name", NAMES)
def test_every_option_makes_a_line_that_is_taken(name):
    calls = list(calls_of(name))
    dealers = [TriesEveryOption(call, seed=0) for call in calls[:: 97 if name == "guts" else 3]]
    for dealer in dealers:
        dealer.play(hands=2)
    assert all(dealer.tried for dealer in dealers)


def test_the_hint_and_a_misfit_show_the_examples_of_the_options(four):
    four("deal bid; bid 2")
    assert [(option.verb, option.example) for option in options(four.night.driver) if option.example][:3] == [
        ("bid", "bid 3"),
        ("pass", "pass"),
        ("sold", "sold NAME 5"),
    ]
    assert four("status").endswith("Type `bid 3`, `pass`, `sold NAME 5`")
    assert four.refused("check").endswith("Type `bid 3`, `pass`, `sold NAME 5`.")


def test_a_raise_is_offered_from_the_least_to_the_pot(four):
    four("deal omaha")
    raises = [list(option.parts) for option in options(four.night.driver) if option.verb == "raise"]
    assert raises == [["to", Amount(4_00, 1_00, 7_00)], ["pot"]]
