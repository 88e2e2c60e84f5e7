"""Lines that are answered in a sentence."""


def test_wild_alone_only_looks(four):
    four("deal holdem wild=2; wild 7")
    stored = four.table.journal.length()
    assert four("wild").startswith("Wild: twos and sevens.")
    assert four.table.journal.length() == stored
    assert "fix wild none" in four.refused("fix wild")


def test_a_show_or_muck_that_decides_nothing_is_still_answered(four):
    four("deal holdem; rest call; check down; board 2c 3d 8h Ks Kd")
    assert "Bob mucks." in four("muck Bob")
    assert "Ann shows." in four("show Ann As Ad")


def test_a_payment_during_a_hand_gives_no_balances(four):
    answer = four("deal holdem; raise to 50; paid Cy Bob 5")
    assert "In all" not in answer
    assert "when the night is settled" in answer


def test_a_loan_says_how_the_books_show_it(four):
    assert "in chips. They count as cashed for Ann" in four("Ann lends Bob 10")
