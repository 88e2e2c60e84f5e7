"""One person's exchange with the table: what she was just asked or offered, and the offers that still wait."""

import logging
import re
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from referee.books.statement import Receipt
from referee.display.events import Closed, Refusal
from referee.display.preview import Preview, summary
from referee.errors import OutOfTurn, Refused
from referee.language.lines import clean
from referee.language.question import Question
from referee.money.amounts import Money
from referee.money.bank import Entry, Event, Move, Party, Said
from referee.table.access import LAPTOP, Access, NotAllowed
from referee.table.answer import Answer, Offer
from referee.table.ask_first import AsksFirst, PendingQuestion, asks_first
from referee.table.secrets import has_private_cards, is_private
from referee.table.table import Table
from referee.table.unfinished import after_last_word, what_may_follow
from referee.table.verbs import TABLE_VERBS
from referee.text import listed

_SHORT_ANSWERS = {"y": "yes", "n": "no"}
_PRIVATE = Preview("These cards are private, so there is no preview.")


class Transaction(NamedTuple):
    """Money that a line moves outside the play of a hand, such as a buy-in or a count."""

    kind: str
    party: Party
    amount: Money


class Conversation:
    """Takes lines from a person, who can be asked what she meant. The prompt has one, and so does each phone."""

    def __init__(self, table: Table, access: Access = LAPTOP) -> None:
        self.table, self.access = table, access
        self.offer: str | None = None  # On show: an empty line takes it.
        self.question: AsksFirst | None = None
        self.waiting: dict[str, frozenset[Transaction]] = {}  # Offered lines about money, oldest first.
        self._answers: dict[str, str] = {}  # The line that each reply to the last answer means. Empty for none.
        self._was_refused = False

    def take(self, typed: str) -> Answer:
        """Take a line, or a reply to what was just asked or offered."""
        line, is_settled = self._meant(typed)
        if not (line or is_settled):
            return Answer()
        offered = self._answers.get("yes", "")
        if is_settled:
            self.waiting.pop(offered, None)
        if not line:
            answer = Answer((Said(self._declined()),))
            self._forget()
            return answer

        asking = self._may_ask(line, is_settled)
        answer = (asking and self._about_undo(line)) or self.table.take(line, asking=asking, access=self.access)
        answer = _with_rounding(self._without_guessed_turns(answer))
        self._stop_waiting(line, answer, offered)
        self._remember(line, answer)
        if self.waiting and (line.lower().split()[0] == "close" or _closes(answer)):
            answer = replace(answer, events=(*answer.events, Said(self.still_waiting(), "note")))
        return answer

    def preview(self, typed: str) -> Preview:
        """A summary of what `take` would do.

        It changes nothing and never raises, and it skips slow work such as odds.
        """
        try:
            with self.table.ledger.lock:
                return self._preview(typed)
        except Exception:  # A fault here must not cost the dealer her line. Enter will bring it to light.
            logging.getLogger(__name__).debug("A preview failed.", exc_info=True)
            return Preview()

    def is_reply(self, typed: str) -> bool:
        """Whether the line answers what was just asked or offered."""
        return self._meant(typed)[1]

    def hide_offer(self) -> None:
        """Stop an empty line from taking the offer. An offer about money stays in `waiting`."""
        self.offer = None

    def drop_offer(self) -> None:
        """Drop the offer on show, or else the newest that waits."""
        if self.offer:
            self.waiting.pop(self.offer, None)
        elif self.waiting:
            self.waiting.popitem()
        self._forget()

    def still_waiting(self) -> str:
        return f"Offered, and never taken: {listed(f'`{line}`' for line in self.waiting)}."

    def _meant(self, typed: str) -> tuple[str, bool]:
        """The line to take for what was typed, and whether it was a reply. A reply is not asked about again."""
        if not (reply := _as_reply(typed)):
            if self.offer:
                return self.offer, True
            return "", bool(self.question and not self.question.offer)
        if reply in self._answers:
            return self._answers[reply], True
        return typed, False

    def _try(self, line: str, *, asking: bool = False) -> Answer:
        return self.table.preview(line, patient=False, asking=asking, access=self.access)

    def _may_ask(self, line: str, is_settled: bool) -> bool:
        """Whether the line may be questioned. It may not if it was chosen or offered, or holds private cards."""
        was_offered = _as_reply(line) in map(_as_reply, self.waiting)
        would_repeat_cards = is_private(self.table.night, line)
        return not (is_settled or was_offered or would_repeat_cards)

    def _without_guessed_turns(self, answer: Answer) -> Answer:
        """Remove an offer to fill in missed turns, if the last line was refused.

        The missing turn is then probably that line, and not a check or a call.
        """
        if not (self._was_refused and isinstance(answer.refusal, OutOfTurn) and answer.offer):
            return answer
        refusal = copy(answer.refusal)
        refusal.offer, refusal.advice = None, "An earlier line was not taken. Type that turn again first."
        return replace(answer, events=(Refusal(refusal),))

    def _declined(self) -> str:
        return self.question.declined if self.question else "The offer is dropped."

    def _about_undo(self, line: str) -> Answer | None:
        """The question to ask in place of an `undo` that comes straight after a refused line."""
        return _asking_about(line, self._try(line)) if self._was_refused else None

    def _forget(self) -> None:
        self.offer, self.question, self._answers = None, None, {}

    def _remember(self, line: str, answer: Answer) -> None:
        """Note what the answer asks or offers, so that the next line can reply to it."""
        self._forget()
        self.offer, self._was_refused = answer.offer, not answer.ok
        if self.offer:
            self._answers[_as_reply(self.offer)] = self.offer
        if self.offer and (answer.refusal or _closes(answer)):  # In a hand, `no` may answer the game's own question.
            self._answers |= {"yes": self.offer, "no": ""}
        if isinstance(answer.refusal, AsksFirst):
            self.question = answer.refusal
            self._answers |= {_as_reply(word): meant for word, meant in self.question.answers.items()}
            self._answers[_as_reply(line)] = line
        if self.offer and answer.refusal and (money := _transactions(self._try(self.offer))):
            self.waiting[self.offer] = money

    def _stop_waiting(self, line: str, answer: Answer, just_offered: str) -> None:
        """Drop the waiting offers that this line has dealt with.

        It has if it moves the same money. For a count, or the offer just made, the same players with any amounts will
        do.
        """
        if not (answer.ok and self.waiting):
            return
        done = _transactions(answer)
        parties = {(each.kind, each.party) for each in done}
        for offer, money in list(self.waiting.items()):
            is_a_count = all(each.kind == "count" for each in money)
            corrects_it = (offer == just_offered or is_a_count) and {
                (each.kind, each.party) for each in money
            } <= parties
            if money <= done or corrects_it or _as_reply(offer) == _as_reply(line):
                del self.waiting[offer]

    def _preview(self, typed: str) -> Preview:
        line, is_settled = self._meant(typed)
        if not line:
            return Preview(self._declined() if is_settled else "")
        if is_private(self.table.night, line):
            return _PRIVATE
        is_secret, asking = has_private_cards(self.table.night), self._may_ask(line, is_settled)
        answer = self._without_guessed_turns(self._try(line, asking=asking))
        if asking and self._was_refused:
            answer = _asking_about(line, answer) or answer
        if answer.refusal:
            return self._preview_of_refusal(line, answer.refusal)
        if is_secret and any(command.verb == "show" for command in answer.commands):
            return _PRIVATE
        if answer.takes_back:
            return Preview(f"Takes back: {answer.takes_back}")
        named = [player for command in answer.commands for player in command.players]
        found = summary(answer.events, answer.currency, named)
        if follows := after_last_word(line):
            return Preview(f"Next: {follows}.", f"As it stands: {found.text}")
        if answer.wants_links:
            return Preview("Shows the links for phones, if the table is being served.")
        if answer.quit:
            return Preview("Leaves the table. Every line is saved.")
        return found if found.text or found.outcome else Preview("Enter takes it.")

    def _preview_of_refusal(self, line: str, refusal: Refused) -> Preview:
        if isinstance(refusal, AsksFirst):
            return Preview(f"Asks first: {refusal.reason}")
        if isinstance(refusal, NotAllowed):
            return Preview(str(refusal), refused=True)
        if refusal.offer and not after_last_word(line):
            return Preview(f"Enter offers `{refusal.offer}`.")
        # What may follow a verb such as `seat` is the names of other nights' players.
        may_hint = all(map(self.access.allows, filter(None, map(TABLE_VERBS.find, re.findall(r"[\w-]+", line)))))
        if may_hint and (follows := what_may_follow(self.table.night, line, refusal)):
            return Preview(f"Next: {follows}")
        return Preview(str(refusal), refused=True)


def _as_reply(typed: str) -> str:
    reply = " ".join(typed.casefold().replace('"', "").split()) or typed.strip()
    return _SHORT_ANSWERS.get(reply, reply)


def _asking_about(line: str, undo: Answer) -> Answer | None:
    """The question to ask before this `undo`, or None if the answer is not that of an `undo`."""
    if not undo.takes_back:
        return None
    text = f"The refused line was never taken. Take back the one before it, `{undo.takes_back}`?"
    return Answer((Refusal(asks_first(clean(line), (), [PendingQuestion(Question(text, seldom_meant=True), 0, 0)])),))


def _closes(answer: Answer) -> bool:
    return any(isinstance(event, Closed) for event in answer.events)


def _with_rounding(answer: Answer) -> Answer:
    """Offer to round the dues of a night that has closed with odd cents."""
    if not (rounding := next((event.rounding for event in answer.events if isinstance(event, Closed)), "")):
        return answer
    question = Said("Round the dues, so that nobody is asked for odd cents? Later nights remember it.", "note")
    return replace(answer, events=(*answer.events, question, Offer(rounding)))


def _transactions(answer: Answer) -> frozenset[Transaction]:
    """The money that a line moves: its entries in the log or the account book, or else its moves outside a hand."""
    logged = frozenset(each for event in answer.events for each in _logged(event))
    moves = (event for event in answer.events if isinstance(event, Move) and event.hand is None)
    return logged or frozenset(
        Transaction(move.reason, move.target[1] or move.source[1], move.amount)
        for move in moves
        if move.reason not in ("marker", "marker cancelled")
    )


def _logged(event: Event) -> Iterator[Transaction]:
    if isinstance(event, Entry) and event.kind != "marker":  # A marker is part of a hand's play.
        yield Transaction(event.kind, event.player, event.amount)
    elif isinstance(event, Receipt):
        yield from (Transaction("payment", payment.payer, payment.amount) for payment in event.payments)
