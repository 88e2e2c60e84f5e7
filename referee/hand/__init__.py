"""One hand of any game: its driver, cards, house rules, steps and showdown."""
