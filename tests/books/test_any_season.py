"""Whatever a host does over many nights, the eight rules of who pays whom hold. The model is a plain sum."""

import json
import shutil
import tempfile
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from io import BufferedReader, BytesIO
from pathlib import Path

from click.testing import CliRunner
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from referee.cli import cli
from referee.errors import Illegal

PLAYERS = range(6)
player, index, amount = st.sampled_from(PLAYERS), st.integers(0, 50), st.integers(1, 40)
results = st.dictionaries(player, st.integers(-20, 20), min_size=2, max_size=4)


def lines_of(answer):
    return [(each["from"], each["to"], Decimal(each["amount"])) for each in answer["transfers"]]


def summed(lines):
    due = Counter()
    for payer, payee, size in lines:
        due[payer] -= size
        due[payee] += size
    return {name: size for name, size in due.items() if size}


class Season(RuleBasedStateMachine):
    """The model knows people by number, and keeps only each night's nets and each payment or IOU."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.db = Path(self.folder.name, "ledger.db")
        self.names = {each: f"Name{each}x" for each in PLAYERS}
        self.nights, self.removed, self.settled, self.payments, self.imports = {}, set(), set(), {}, []
        self.last_payments, self.renames = [], 0
        self.play(dict.fromkeys(PLAYERS, 0), typed_payment=0, before_close=False)

    def teardown(self):
        self.folder.cleanup()

    def referee(self, *words, typed="", db=None, may_fail=False):
        done = CliRunner().invoke(
            cli,
            [*map(str, words), "--db", str(db or self.db)],
            BufferedReader(BytesIO(typed.encode())),
            standalone_mode=False,
        )
        if done.exception and not may_fail:
            raise done.exception
        assert may_fail or not done.return_value, done.output
        return done.stdout

    def change(self, *words, **more):
        self.last_payments = []
        return self.referee(*words, **more)

    def ask(self, *words, db=None):
        return json.loads(self.referee(*words, "--json", db=db))

    def owed(self, db=None):
        rows = self.ask("owes", db=db)["transfers"]
        return [(each["night"], each["from"], each["to"], Decimal(each["amount"])) for each in rows]

    def twin(self):
        return shutil.copy(self.db, self.db.with_name("twin.db"))

    def due(self):
        due = Counter()
        for number in self.nights.keys() - self.removed - self.settled:
            for each, net in self.nights[number].items():
                due[self.names[each]] += net
        for payer, payee, size in self.payments.values():
            due[self.names[payer]] += size
            due[self.names[payee]] -= size
        return {name: size for name, size in due.items() if size}

    def balanced(self, nets):
        nets = {self.names[each]: (each, net) for each, net in nets.items()}  # Two who were merged sit once.
        (first, _), *others = nets.values()
        return {first: -sum(net for _, net in others), **dict(others)}

    def date(self, number):
        return f"{2000 + number * 7 % 23}-01-{number % 9 * 3 + 1:02}"

    def counts(self, nets):
        return "count " + " ".join(f"{self.names[each]} {100 + net}" for each, net in nets.items())

    def person(self, name):
        return next(each for each in PLAYERS if self.names[each] == name)

    def counted(self, which):
        nights = sorted(self.nights.keys() - self.removed)
        return nights[which % len(nights)] if nights else None

    def distinct_names(self, night):
        """Those of the night's players; or none, if two have been merged."""
        names = [self.names[each] for each in self.nights.get(night, ())]
        return names if len({*names}) == len(names) else []

    def record(self, *made):
        numbers = [each["number"] for each in self.ask("payments")["payments"] if each["number"] not in self.payments]
        self.payments |= dict(zip(numbers, made, strict=True))
        return numbers

    # Nights

    @rule(nets=results, typed_payment=st.integers(0, 3), before_close=st.booleans())
    def play(self, nets, typed_payment, before_close):
        nets, number = self.balanced(nets), len(self.nights) + 1
        names, before = [self.names[each] for each in nets], self.owed() if self.nights else []
        lines = f"date {self.date(number)}\nseat {' '.join(names)}\nbuyin all 100\n{self.counts(nets)}\n"
        self.nights[number] = nets
        if not (typed_payment and names[1:]):
            self.change("table", typed=lines + "close")
            # Rule 4, but for what was overpaid, which clears the payer's next debt (rule 3).
            after = self.owed()
            assert all(line in after or {*line[1:3]} <= {*names} for line in before)
            return
        payment, twin = [*names[:2], typed_payment], self.twin() if number > 1 else None
        typed = "paid {} {} {} another".format(*payment)
        self.change("table", typed=lines + (f"{typed}\nclose" if before_close else f"close\n{typed}"))
        self.record((*list(nets)[:2], typed_payment))
        self.referee("table", typed=lines + "close", db=twin)
        self.referee("paid", *payment, "--another", db=twin)
        if before_close:  # Rule 1. No list has been read out yet, so `close` may find a shorter one.
            assert self.ask("owes", db=twin)["balances"] == self.ask("owes")["balances"]
        else:
            assert self.owed(twin) == self.owed()

    @rule(nets=results, is_unpaid=st.booleans())
    def import_(self, nets, is_unpaid):
        nets, number = self.balanced(nets), len(self.nights) + 1
        rows = [f"{self.date(number)},{self.names[each]},100,{100 + net}" for each, net in nets.items()]
        (file := self.db.with_suffix(".csv")).write_text("\n".join(["Date,Player,In,Out", *rows]))
        self.change("import", file, *["--unpaid"] * is_unpaid)
        self.nights[number] = nets
        self.settled |= set() if is_unpaid else {number}
        self.imports.append(number)

    @precondition(lambda self: set(self.imports) - self.removed)
    @rule()
    def undo_import(self):
        self.change("import", "--undo", "--force")
        self.removed.add(max(set(self.imports) - self.removed))

    @rule(which=index)
    def remove_or_restore(self, which):
        number = which % len(self.nights) + 1
        self.change("nights", "restore" if number in self.removed else "remove", number)
        self.removed ^= {number}

    @rule(which=index, size=st.integers(1, 9), finished=st.booleans())
    def correct(self, which, size, finished):
        nets = self.nights.get(number := self.counted(which), {})
        if self.distinct_names(number)[1:]:
            first, second, *_ = nets
            if finished:
                nets[first], nets[second] = nets[first] + size, nets[second] - size
                assert "changed" in self.change("table", "--night", number, typed=self.counts(nets))
                return
            before, half = self.owed(), nets | {first: nets[first] + size}
            self.change("table", "--night", number, typed=self.counts(half), may_fail=True)
            assert self.owed() == before  # Rule 6.

    @rule(
        which=index, line=st.sampled_from(["abandon", "close", "close paid", "close; expense {0} 9", "paid {0} {1} 7"])
    )
    def a_line_and_undo(self, which, line):
        names = self.distinct_names(number := self.counted(which))
        if names[1:]:
            before, twin = self.owed(), self.twin()
            typed = f"{self.counts(self.nights[number])}\n{line.format(*names)}\nundo\ncount {names[0]} 999"
            assert "Took back" in self.referee("table", "--night", number, typed=typed, db=twin, may_fail=True)
            assert self.owed(twin) == before  # Rule 6.

    @rule(which=index)
    def export(self, which):
        if self.distinct_names(number := self.counted(which)):
            (file := self.db.with_suffix(".txt")).write_text(self.referee("export", "night", "--night", number))
            played = json.loads(CliRunner().invoke(cli, ["play", str(file), "--json"]).stdout)
            assert played["due"] == self.ask("balances", "--night", number)["due"]  # Rule 8.

    # Payments

    @rule(payer=player, payee=player, size=amount, night=st.none() | index)
    def pay(self, payer, payee, size, night):
        names, night = (self.names[payer], self.names[payee]), night and self.counted(night)
        if names[0] == names[1]:
            return
        before, twin = self.owed(), self.twin()
        self.change("paid", *names, size, "--another", *(["--night", night] if night else []))
        self.last_payments, after = self.record((payer, payee, size)), self.owed()
        if night:
            return
        self.referee("table", typed=f"paid {' '.join(names)} {size} another", db=twin)
        assert self.owed(twin) == after  # Rule 1.
        if names[0] not in self.due():
            assert all(names[0] not in line for line in after)  # Rule 7.
        elif names[1] in self.due() and size <= sum(line[3] for line in before if line[1:3] == names):
            expected, left = [], size  # Rule 3.
            for *line, owed in before:
                part = min(left, owed) if tuple(line[1:]) == names else 0
                expected, left = expected + [(*line, owed - part)] * (part < owed), left - part
            assert after == expected

    @rule(which=index, night=st.none() | index, more=st.sampled_from([0, 0, -1, 1]))
    def pay_from_a_list(self, which, night, more):
        night = night and self.counted(night)
        settle = ["settle", "--night", night] if night else ["settle", "--all"]
        if listed := lines_of(self.ask(*settle)):
            payer, payee, size = listed.pop(which % len(listed))
            self.pay(self.person(payer), self.person(payee), int(size) + more or 1, night and self.index_of(night))
            due = summed(lines_of(self.ask(*settle))) if night else self.due()
            square = {payer, payee} - (due.keys() & self.due().keys())
            if not any(name in line for name in square for line in listed) and not (night and more > 0):
                others = [line for line in lines_of(self.ask(*settle)) if {*line[:2]} != {payer, payee}]
                assert others == listed  # Rule 4.

    def index_of(self, night):
        nights = sorted(self.nights.keys() - self.removed)
        return nights.index(night) + len(nights)

    @rule(payer=player, payee=player, size=amount, behalf=st.none() | player)
    def iou_or_pay_for_another(self, payer, payee, size, behalf):
        names = [self.names[each] for each in (payer, payee, behalf) if each is not None]
        if len({*names}) == len(names):
            words = ["paid", "--another", "--for", names.pop()] if names[2:] else ["iou"]
            self.change(*words, *names, size)
            self.last_payments = self.record((payer, payee, -size if behalf is None else size))

    @precondition(lambda self: self.due())
    @rule()
    def pay_the_whole_list(self):
        listed = lines_of(self.ask("settle", "--all"))
        self.change("paid", "--all")
        self.last_payments = self.record(*((self.person(a), self.person(b), size) for a, b, size in listed))
        assert self.owed() == []

    @precondition(lambda self: self.last_payments)
    @rule()
    def undo_payment(self):
        for number in self.last_payments:
            del self.payments[number]
        self.change("table", typed="undo\nredo\nundo")

    @precondition(lambda self: self.payments)
    @rule(which=index)
    def remove_payment(self, which):
        number = sorted(self.payments)[which % len(self.payments)]
        self.change("payments", "remove", number)
        del self.payments[number]

    # Names

    @rule(who=player)
    def rename(self, who):
        old, self.renames, before = self.names[who], self.renames + 1, self.owed()
        self.change("players", "rename", old, new := f"New{self.renames}x")
        self.names = {each: new if name == old else name for each, name in self.names.items()}
        assert self.owed() == [tuple(new if each == old else each for each in line) for line in before]

    @rule(who=player, into=player)
    def merge(self, who, into):
        old, new = self.names[who], self.names[into]
        with suppress(Illegal):  # The two are one already.
            self.change("players", "merge", old, new)
        self.names = {each: new if name == old else name for each, name in self.names.items()}

    @invariant()
    def there_is_one_answer(self):
        owes, due, one_list = self.ask("owes"), self.due(), lines_of(self.ask("settle", "--all"))
        assert {each["player"]: Decimal(each["balance"]) for each in owes["balances"]} == due
        assert summed(lines_of(owes)) == summed(one_list) == due
        assert len({frozenset(line[:2]) for line in one_list}) == len(one_list)
        if number := self.counted(len(self.payments) + self.renames):  # Rules 2 and 5.
            its = [line[1:] for line in self.owed() if line[0] == number]
            assert sorted(lines_of(self.ask("settle", "--night", number))) == sorted(its)
            assert {name for line in its for name in line[:2]} <= {self.names[each] for each in self.nights[number]}
        name = self.names[len(self.payments) % len(PLAYERS)]
        assert sum(Decimal(each["amount"]) for each in self.ask("statement", name)["entries"]) == due.get(name, 0)
        assert self.ask("check")["problems"] == []


TestSeason = Season.TestCase
TestSeason.settings = settings(max_examples=15, stateful_step_count=25)
