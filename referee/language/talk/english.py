"""The word lists that table talk uses for every verb: filler, doubt, tenses, idioms and numbers."""

from collections.abc import Collection

from referee.cards.card import ACE, RANKS, SUIT_NAMES, rank_name


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that any reading may leave out.
FILLER = word_set(
    """a an the it its is are am be have for of to with at on and then so ok okay right now just please his her their
    he she they we i us him them this that go get say here there well yeah yep yes oh um er also too
    another more dollar buck quid pound euro chip worth mate man guy lad folk let do as
    altogether player people thing finally alright aye cheer thank lovely way announce decide choose my our
    hey hmm uh ya yea sure cool pls plz hers theirs utg anyway obviously quickly instantly insta"""
)
APOLOGIES = word_set("sorry actually really oops whoops mean wait")  # The line may correct the one before.
DENIALS = word_set("not no never nor neither without nope nah cannot stop refuse")
DOUBTS = word_set(
    """if or might may maybe could should would perhaps probably possibly think wonder consider tank unless whether
    either almost nearly about roughly usually always often sometimes later soon minute hour week yesterday tomorrow ago
    hope wish suppose pretend reckon guess seem until instead imagine ask will can must tempted debate month"""
)
# These start a question. Elsewhere in a line, the verbs among them are filler.
QUESTION_WORDS = word_set("who whose what how why where when which")
ASKING_VERBS = word_set("is are was were does did do can will shall has have")

# A question that changes nothing may leave these out too.
ASKING = (
    QUESTION_WORDS
    | DOUBTS
    | word_set("? you your sorry all much many show see tell me current currently big look check give need know")
)

# A name or an amount after one of these has that role in the sentence.
PREPOSITIONS = word_set("to from by for with off on in at of over between among after before except versus into")
DETERMINERS = word_set("the a an his her their that this another 's")
SUBJECT_PRONOUNS = word_set("he she they")
JOINING = word_set(", and then so")

# The words for a player's turn in the betting. Passive turns need no amount.
PASSIVE_TURNS = word_set("fold call check limp muck x c f")
TURNS = PASSIVE_TURNS | word_set("bet raise allin shove jam b r p")
TURN_TAKERS = {"caller": "call", "limper": "limp", "folder": "fold", "checker": "check"}

# Past participles that do not end in `ed`. After `is` or `gets`, any participle makes a passive.
PARTICIPLES = word_set("paid repaid given lent sold sent taken beaten bought dealt")

# The stem of each irregular form, abbreviation or synonym.
IRREGULAR = {
    word: stem
    for stem, words in {
        "have": "has had having",
        "is": "was were been being 's",
        "do": "does did doing",
        "go": "goes went gone going",
        "get": "got gotten",
        "say": "said",
        "mean": "meant",
        "deal": "dealt",
        "beat": "beaten",
        "lose": "lost",
        "catch": "caught",
        "stick": "stuck",
        "stack": "stax",
        "level": "lvl",
        "ahead": "winning",
        "balance": "p&l pnl",
        "should": "shld",
        "sorry": "sry",
        "bottom": "bot",
        "count": "cnt",
        "clock": "timer",
        "street": "st",
        "forget": "forgot forgotten",
        "repay": "repaid",
        "tournament": "tourney tourn tourny sng mtt",
        "ko": "kod koed",
        "pause": "timeout",
        "buy": "bought",
        "rebuy": "rebought rb",
        "pay": "paid pd",
        "send": "sent",
        "spend": "spent",
        "lend": "lent",
        "sell": "sold",
        "give": "gave given",
        "take": "took taken",
        "win": "won winner",
        "leave": "left",
        "sit": "sat",
        "throw": "threw thrown",
        "lay": "laid",
        "hold": "held",
        "make": "made",
        "see": "saw seen",
        "come": "came",
        "show": "shown",
        "choose": "chose chosen",
        "stand": "stood",
        "draw": "drew drawn",
        "keep": "kept",
        "run": "ran",
        "bring": "brought",
        "think": "thought",
        "cashout": "cashes cashed cashing",
        "high": "hi h highest",
        "low": "lo l lowest",
        "all": "everyone everybody each apiece evry1 every1 yall ea",
        "nobody": "noone none",
        "somebody": "someone anybody anyone",
        "rest": "others around round",
        "allin": "ai allins",
        "min": "minimum",
        "max": "maximum",
        "button": "btn",
        "blind": "blinds",
        "not": "dont shouldnt wouldnt couldnt werent hadnt doesnt didnt isnt arent wasnt hasnt havent wont cant aint",
        "who": "whos",
        "what": "whats",
        "that": "thats",
        "let": "lets",
        "versus": "vs v against",
        "and": "n plus",
        "with": "w w/",
        "double": "dbl",
        "check": "chk chks ck xs xb",
        "through": "thru",
        "river": "riv rvr",
        "twice": "2x rit",
        "raise": "3b 4b 5b rr rz c/r x/r xr cr rs rse rai reraise reraises reraised",
        "will": "gonna",
        "want": "wanna",
        "except": "but bar minus excluding",
        "fourth": "4th",
        "fifth": "5th",
    }.items()
    for word in words.split()
}

# Words that mean one thing together. An empty meaning is filler.
IDIOMS = {
    tuple(phrase.split()): meaning
    for meaning, phrases in {
        "allin": "all in",
        "cashout": "cash out, cash him out, cash her out, cash them out, "
        "cashout out, cashout in, cash in his, cash in her, colour up, color up",
        "buyin": "buy in",
        "rebuy": "re buy, buy back in, buy back, buy again, buy in again",
        "topup": "top up, top off, re up",
        "addon": "add on",
        "pause": "stop the clock, stop clock, pause the clock",
        "correction": "make that, no wait, wait no, no sorry, sorry no, oh wait, my bad, my mistake",
        "twopair": "two pair, 2 pair",
        "highcard": "high card",
        "that": "that one, this one",
        "small-blind": "small blind",
        "big-blind": "big blind",
        "utg": "under the gun",
        "fold": "get out of the way, out of the way, step aside, done with the hand, done with this hand",
        "hope": "come on",
        "often": "a lot",
        "pair": "top pair",
        "set": "top set",
        "brb": "be right back",
        "elsewhere": "in the back",
        "rack": "rack up",
        "uncalled": "no caller",
        "leave": "have to go, get to go, gotta go, need to go, have to leave",
        "must": "have to, need to",
        "another": "one more",
        "repot": "pot it",
        "raise": "re raise, 3 bet, 4 bet, 5 bet, three bet, four bet, check raise, come over the top, over the top",
        "check": "tap the table, knock the table, rap the table",
        "want": "would like",
        "have": "is get",
        "ditto": "so do, as do, do the same, do likewise",
        "turn": "burn and turn",
        "and-a-half": "and a half",
        "second": "board two",
        "all": "the whole table, whole table",
        "except": "apart from, except for, other than",
        "rest": "the other two, the other three, the other four, "
        "the table, all else, all the rest, all rest, rest of them, rest of the table, all the way rest",
        "nobody": "no one, no body, no taker",
        "nl": "no limit",
        "eight-or-better": "8 or better, eight or better",
        "nolow": "no low, no qualifier low, low not good",
        "noqualifier": "no qualifier",
        "nowild": "nothing wild, no wild, no wild card",
        "only": "all alone, the only one, only one, the only, on his own, on her own, by himself, by herself",
        "": "this rest, shuffle up, a head, hang on, hold on, fair play, nice one, "
        "as before, to the table, from the table, at the table, "
        "at the minute, at the moment, for now, from now on, "
        "think and, tank and, an even, of the two, of the three, of the four, as well, one look, a look, thank you, "
        "at all, of course, you know, you can",
    }.items()
    for phrase in phrases.split(", ")
}

_TO_NINETEEN = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = dict(enumerate(_TO_NINETEEN.split())) | dict(zip(range(20, 100, 10), _TENS.split(), strict=True))
NUMBER_WORDS = {word: number for number, word in NUMBERS.items()} | {"fiver": 5, "tenner": 10}
RANK_WORDS = {rank_name(rank): rank for rank in RANKS} | {"deuce": 2, "trey": 3, "bullet": ACE}
SUIT_WORDS = {name: suit for suit, name in enumerate(SUIT_NAMES)}

# A reading that leaves out one of these is not even offered.
NEVER_PASSED = DENIALS | DOUBTS | TURNS | QUESTION_WORDS | {*SUIT_WORDS, *RANK_WORDS, *TURN_TAKERS}
NEVER_PASSED |= word_set(
    """all rest box nobody except only some between versus owe sb bb co hj mp small-blind big-blind
    you your nice ah top bottom mean before earlier already somebody like buy buyin rebuy cashout pay lend sell
    high low half double twice burn red black suited offsuit
    correction remove delete cancel undo strike void wrong refund
    monday tuesday wednesday thursday friday saturday sunday"""
)
NAMES_THAT_ARE_VERBS = word_set("will mark bill")
COINS = word_set("dollar buck quid pound euro")
BESIDE_A_BARE_ANSWER = JOINING | word_set("just is the in with dollar buck quid chip card")

# The words that table talk knows apart from those of any saying.
COMMON = {word for idiom in IDIOMS for word in idiom} | FILLER | DENIALS | DOUBTS | QUESTION_WORDS | ASKING_VERBS
COMMON |= {*NUMBER_WORDS, *RANK_WORDS, *SUIT_WORDS, *IRREGULAR.values(), "hundred", "thousand", "cent", "pence"}
COMMON |= APOLOGIES | PREPOSITIONS | ASKING | TURNS | {*TURN_TAKERS}
COMMON |= word_set("highcard you your like already co hj mp sb bb utg both grand box")
COMMON |= word_set("burn wild bomb double ante fixed pl nl eight-or-better")  # These describe the game that is dealt.


def stem_of(word: str, known: Collection[str]) -> str:
    """The known word that this one is a tense or a plural of; or else the word itself."""
    if word in IRREGULAR or word in known:
        return IRREGULAR.get(word, word)
    for ending, instead in (("s", ""), ("es", ""), ("ed", ""), ("d", ""), ("ing", ""), ("ing", "e"), ("ies", "y")):
        start = word.removesuffix(ending)
        if start != word and len(start) > 2:
            for stem in (start + instead, start[:-1] if start[-1] == start[-2] else ""):
                if stem in known or stem in IRREGULAR:
                    return IRREGULAR.get(stem, stem)
    return word
