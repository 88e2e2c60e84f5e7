"""Whatever a host does over many nights, each player is owed her dues less her payments."""

import tempfile
from collections import Counter
from contextlib import suppress
from io import BufferedReader, BytesIO
from pathlib import Path

from click.testing import CliRunner
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from referee.cli import cli
from referee.errors import Illegal
from referee.ledger import payments
from referee.ledger.check import check
from referee.ledger.debts import unpaid
from referee.ledger.file import Ledger
from referee.night.debts import dues, netted

PLAYERS = range(6)
player, index, amount = st.sampled_from(PLAYERS), st.integers(0, 50), st.integers(1, 40)
results = st.dictionaries(player, st.integers(-20, 20), min_size=2, max_size=4)


class Season(RuleBasedStateMachine):
    """The model knows people by number, and keeps only each night's nets and each payment."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.db = Path(self.folder.name, "ledger.db")
        self.names = {each: f"Name{each}x" for each in PLAYERS}
        self.nights, self.removed, self.settled, self.payments, self.imports = {}, set(), set(), {}, []
        self.last_payment, self.renames = None, 0
        self.play(dict.fromkeys(PLAYERS, 0), typed_payment=0)

    def teardown(self):
        self.folder.cleanup()

    def referee(self, *words, typed=""):
        self.last_payment = None
        done = CliRunner().invoke(
            cli,
            [*map(str, words), "--db", str(self.db)],
            BufferedReader(BytesIO(typed.encode())),
            standalone_mode=False,
        )
        if done.exception:
            raise done.exception
        assert not done.return_value, done.output

    def balanced(self, nets):
        nets = {self.names[each]: (each, net) for each, net in nets.items()}  # Two who were merged sit once.
        (first, _), *others = nets.values()
        return {first: -sum(net for _, net in others), **dict(others)}

    def date(self, number):
        return f"{2000 + number * 7 % 23}-01-{number % 9 * 3 + 1:02}"

    def counts(self, nets):
        return "count " + " ".join(f"{self.names[each]} {100 + net}" for each, net in nets.items())

    def record(self, payer, payee, size):
        with Ledger(self.db, read_only=True) as ledger:
            number = ledger.value("SELECT max(id) FROM payments")
        self.payments[number] = payer, payee, size
        return number

    @rule(nets=results, typed_payment=st.integers(0, 3))
    def play(self, nets, typed_payment):
        nets, number = self.balanced(nets), len(self.nights) + 1
        names = [self.names[each] for each in nets]
        lines = f"date {self.date(number)}\nseat {' '.join(names)}\nbuyin all 100\n{self.counts(nets)}\nclose"
        pays = typed_payment and len(nets) > 1
        self.referee("table", typed=lines + (f"\npaid {names[0]} {names[1]} {typed_payment}" if pays else ""))
        self.nights[number] = nets
        if pays:
            self.record(*list(nets)[:2], typed_payment)

    @rule(nets=results, is_unpaid=st.booleans())
    def import_(self, nets, is_unpaid):
        nets, number = self.balanced(nets), len(self.nights) + 1
        rows = [f"{self.date(number)},{self.names[each]},100,{100 + net}" for each, net in nets.items()]
        (file := self.db.with_suffix(".csv")).write_text("\n".join(["Date,Player,In,Out", *rows]))
        self.referee("import", file, *["--unpaid"] * is_unpaid)
        self.nights[number] = nets
        self.settled |= set() if is_unpaid else {number}
        self.imports.append(number)

    @precondition(lambda self: set(self.imports) - self.removed)
    @rule()
    def undo_import(self):
        self.referee("import", "--undo")
        self.removed.add(max(set(self.imports) - self.removed))

    @rule(payer=player, payee=player, size=amount, at_the_table=st.booleans(), night=st.none() | index)
    def pay(self, payer, payee, size, at_the_table, night):
        names, counted = (self.names[payer], self.names[payee]), sorted(self.nights.keys() - self.removed)
        if names[0] == names[1]:
            return
        if at_the_table:
            self.referee("table", typed="{} paid {} ".format(*names) + str(size))
        else:
            self.referee(
                "paid", *names, size, *(["--night", counted[night % len(counted)]] if night and counted else [])
            )
        self.last_payment = self.record(payer, payee, size)

    @rule(which=index)
    def pay_from_the_list(self, which):
        with Ledger(self.db, read_only=True) as ledger:
            listed = netted(unpaid(ledger), None, payments.rest_of_list(ledger)).payments
        if listed:
            each, people = listed[which % len(listed)], {name: number for number, name in self.names.items()}
            self.pay(people[each.payer], people[each.payee], each.amount // 100, False, None)

    @precondition(lambda self: self.last_payment)
    @rule()
    def undo_payment(self):
        del self.payments[self.last_payment]
        self.referee("table", typed="undo\nredo\nundo")

    @precondition(lambda self: self.payments)
    @rule(which=index)
    def remove_payment(self, which):
        number = sorted(self.payments)[which % len(self.payments)]
        self.referee("payments", "remove", number)
        del self.payments[number]

    @rule()
    def set_off(self):
        self.referee("paid", "--set-off")

    @rule(which=index)
    def remove_or_restore(self, which):
        number = which % len(self.nights) + 1
        self.referee("nights", "restore" if number in self.removed else "remove", number)
        self.removed ^= {number}

    @rule(which=index, size=st.integers(1, 9))
    def correct(self, which, size):
        nets = self.nights[number := which % len(self.nights) + 1]
        if number not in self.removed and len({self.names[each] for each in nets}) == len(nets) > 1:
            first, second, *_ = nets
            nets[first], nets[second] = nets[first] + size, nets[second] - size
            self.referee("table", "--night", number, typed=self.counts(nets))

    @rule(who=player)
    def rename(self, who):
        old, self.renames = self.names[who], self.renames + 1
        self.referee("players", "rename", old, new := f"New{self.renames}x")
        self.names = {each: new if name == old else name for each, name in self.names.items()}

    @rule(who=player, into=player)
    def merge(self, who, into):
        old, new = self.names[who], self.names[into]
        with suppress(Illegal):  # The two are one already.
            self.referee("players", "merge", old, new)
        self.names = {each: new if name == old else name for each, name in self.names.items()}

    @invariant()
    def each_is_owed_her_dues_less_her_payments(self):
        due = Counter()
        for number in self.nights.keys() - self.removed - self.settled:
            for each, net in self.nights[number].items():
                due[self.names[each]] += net * 100
        for payer, payee, size in self.payments.values():
            due[self.names[payer]] += size * 100
            due[self.names[payee]] -= size * 100
        with Ledger(self.db, read_only=True) as ledger:
            assert Counter(dues(unpaid(ledger))) == due
            assert [each.number for each in payments.listing(ledger)] == sorted(self.payments)
            assert check(ledger).problems == []


TestSeason = Season.TestCase
TestSeason.settings = settings(max_examples=25, stateful_step_count=30)
