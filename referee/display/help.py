"""The answers of `?` and `help`, laid out for the terminal."""

from referee.display.layout import packed, wrap
from referee.display.status import turn
from referee.night.lookups import HelpIndex, WhatNow, WordHelp
from referee.text import listed, when


def what_now_lines(now: WhatNow, width: int) -> list[str]:
    examples = [f"  {packed(each, width - 2)[0]}" for each in now.examples]  # As many of a verb's as fit one line.
    also = wrap(f"Also: {', '.join(now.others)}. `help WORD` explains one.", width, "  ")
    return ["You can type:", *examples, *also, *(turn(now.turn, width) if now.turn else [])]


def help_index_lines(index: HelpIndex, width: int) -> list[str]:
    topics = "\n".join(f"{topic}: {', '.join(verbs)}" for topic, verbs in index.topics.items())
    last = "`help WORD` explains a word or a house rule. `?` lists what fits now."
    return [*wrap(topics, width, "  "), *wrap(last, width)]


def word_help_lines(told: WordHelp, width: int) -> list[str]:
    lines = [told.meaning, *(f"  {example}" for example in told.examples)] if told.meaning else []
    for rule in told.rules:
        heading = f"Setting `{told.word}` of {listed(rule.games)}" if rule.games else f"House rule `{told.word}`"
        choices = when(rule.choices, f" One of: {', '.join(rule.choices)}.")
        lines.append(f"{heading}: {rule.meaning}{choices} Default: {rule.default}.")
    if any(rule.games for rule in told.rules):
        lines.append(f"Add `{told.word}=VALUE` to the `deal` line.")
    return wrap("\n".join(lines), width)
