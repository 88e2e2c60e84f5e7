import random
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import Illegal
from referee.money.amounts import LARGEST_AMOUNT
from referee.money.payments import EXACT_UP_TO, Settlement, Transfer, fewest_payments, payments_via


def balanced(amounts):
    return {f"P{number}": due for number, due in enumerate([*amounts, -sum(amounts)])}


@cache
def brute_force(dues):
    """The first player hands the whole of her due to each of the others in turn."""
    dues = sorted(due for due in dues if due)
    if not dues:
        return 0
    first, *rest = dues
    return 1 + min(brute_force((*rest[:i], rest[i] + first, *rest[i + 1 :])) for i in range(len(rest)))


def assert_clears(dues, payments):
    left = Counter(dues)
    for payment in payments:
        assert payment.amount > 0
        left[payment.payer] += payment.amount
        left[payment.payee] -= payment.amount
    assert not any(left.values())


def settled(dues):
    settlement = fewest_payments(dues)
    assert_clears(dues, settlement.payments)
    assert all(dues[p.payer] < 0 < dues[p.payee] for p in settlement.payments)
    return settlement


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.integers(-12, 12), max_size=9), st.sampled_from([1, 25, LARGEST_AMOUNT // 200]))
def test_no_settlement_has_fewer_payments(amounts, unit):
    settlement = settled(balanced([amount * unit for amount in amounts]))
    assert settlement.fewest
    assert len(settlement.payments) == brute_force(tuple(balanced(amounts).values()))


def test_largest_first_would_take_one_more():
    assert fewest_payments({"Ann": 60, "Bob": 50, "Cy": -50, "Dee": -30, "Eve": -30}).payments == (
        Transfer("Cy", "Bob", 50),
        Transfer("Dee", "Ann", 30),
        Transfer("Eve", "Ann", 30),
    )


@pytest.mark.parametrize("dues", [{}, {"Ann": 0, "Bob": 0}])
def test_nothing_to_pay(dues):
    assert fewest_payments(dues) == Settlement((), fewest=True)


def test_the_order_of_the_players_does_not_matter():
    rng = random.Random(1)
    for players in (5, 12, 20, 40):
        dues = balanced([rng.randint(-6, 6) for _ in range(players - 1)])
        assert fewest_payments(dict(rng.sample(list(dues.items()), players))) == fewest_payments(dues)


def test_groups_hidden_in_the_largest_exact_table_are_found():
    amounts = [due * 100**group for group in range(6) for due in (5, -2, -3)] + [7e12, 4e12, -5e12]
    dues = balanced([int(amount) for amount in amounts])
    assert len(dues) == EXACT_UP_TO
    settlement = settled(dues)
    assert (len(settlement.payments), settlement.fewest) == (EXACT_UP_TO - 7, True)


@pytest.mark.parametrize("players", [24, 30, 100, 2000])
def test_a_crowd_is_settled_without_the_promise(players):
    rng = random.Random(players)
    settlement = settled(balanced([rng.randint(-(10**7), 10**7) for _ in range(players - 1)]))
    assert len(settlement.payments) < players
    assert not settlement.fewest


@pytest.mark.parametrize(("amounts", "payments"), [([-20] * 59, 59), ([20, -20] * 30, 30), ([-20, -20, 40] * 20, 40)])
def test_a_crowd_keeps_the_promise_when_it_can_be_proved(amounts, payments):
    settlement = settled(balanced(amounts))
    assert (len(settlement.payments), settlement.fewest) == (payments, True)


@pytest.mark.parametrize("settle", [fewest_payments, lambda dues: payments_via(dues, "Ann")])
def test_dues_must_add_up_to_zero(settle):
    with pytest.raises(Illegal, match=r"the losses are 2\.50 more than the wins"):
        settle({"Ann": 1000, "Bob": -1250})


def test_the_banker_collects_before_paying():
    dues = {"Ann": 10, "Bob": 40, "Cy": -50, "Dee": 0}
    assert payments_via(dues, "Ann") == (Transfer("Cy", "Ann", 50), Transfer("Ann", "Bob", 40))
    assert_clears(dues, payments_via(dues, "Host"))
