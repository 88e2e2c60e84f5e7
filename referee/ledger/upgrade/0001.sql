-- Amounts are whole hundredths. In every table but `players`, a player is named as on that night, and
-- `seats` leads from that name to her id. Where the cash box or the deck takes part, the player is NULL.

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,  -- The name without letter case.
    merged_into INTEGER REFERENCES players,
    venmo TEXT,
    paypal TEXT,
    cashapp TEXT
) STRICT;

CREATE TABLE nights (
    id INTEGER PRIMARY KEY,
    uuid TEXT NOT NULL UNIQUE,
    date TEXT NOT NULL,
    title TEXT NOT NULL DEFAULT '',
    currency TEXT NOT NULL DEFAULT '$',
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'closed', 'abandoned')),
    hands INTEGER NOT NULL DEFAULT 0,
    source TEXT NOT NULL,  -- table, file, spreadsheet, pokernow or phh
    fingerprint TEXT  -- Of what was played or imported, so that it is not stored twice.
) STRICT;
CREATE INDEX nights_by_status ON nights (status);
CREATE INDEX nights_by_date ON nights (date);
CREATE INDEX nights_by_fingerprint ON nights (fingerprint);

-- The record. Rows are only ever added; `undo` marks a line, and with it all the rows that point to it.

CREATE TABLE lines (
    id INTEGER PRIMARY KEY,
    night INTEGER NOT NULL REFERENCES nights,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('change', 'undo', 'redo')),
    after INTEGER NOT NULL,  -- The seq of the change that stood last before it, or 0.
    undone INTEGER NOT NULL DEFAULT 0,
    at TEXT NOT NULL,
    typed TEXT NOT NULL,
    resolved TEXT NOT NULL,  -- One command a row, with whole names and exact amounts.
    state TEXT,  -- JSON. With `since`, the night after this line. NULL: as before, and `resolved`.
    since TEXT,
    UNIQUE (night, seq)
) STRICT;
CREATE INDEX lines_standing ON lines (night, seq) WHERE kind = 'change' AND NOT undone;

CREATE TABLE postings (
    id INTEGER PRIMARY KEY,
    line INTEGER NOT NULL REFERENCES lines,
    hand INTEGER,
    account TEXT NOT NULL,
    player TEXT,
    amount INTEGER NOT NULL,
    reason TEXT NOT NULL
) STRICT;
CREATE INDEX postings_by_line ON postings (line);

CREATE TABLE entries (
    line INTEGER NOT NULL REFERENCES lines,
    night INTEGER NOT NULL REFERENCES nights,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    player TEXT,
    amount INTEGER NOT NULL,
    note TEXT NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX entries_by_night ON entries (night);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    line INTEGER NOT NULL REFERENCES lines,
    night INTEGER NOT NULL REFERENCES nights,
    number INTEGER NOT NULL,
    game TEXT NOT NULL,
    first_hand INTEGER NOT NULL,
    last_hand INTEGER NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_hand ON games (night, last_hand);

-- What a finished game adds to a player's record; a `fix` or a `void` adds the change.
CREATE TABLE results (
    line INTEGER NOT NULL REFERENCES lines,
    game_number INTEGER NOT NULL,
    game TEXT NOT NULL,
    player TEXT NOT NULL,
    hands INTEGER NOT NULL,
    won INTEGER NOT NULL
) STRICT;
CREATE INDEX results_by_line ON results (line);

CREATE TABLE voids (
    line INTEGER NOT NULL REFERENCES lines,
    night INTEGER NOT NULL REFERENCES nights,
    game_number INTEGER NOT NULL
) STRICT;
CREATE INDEX voids_by_game ON voids (night, game_number);

-- A `fix` adds a second row for the hand, which takes the place of the first.
CREATE TABLE hands (
    id INTEGER PRIMARY KEY,
    line INTEGER NOT NULL REFERENCES lines,
    night INTEGER NOT NULL REFERENCES nights,
    number INTEGER NOT NULL,
    game_number INTEGER NOT NULL,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    tracked TEXT NOT NULL,
    pot INTEGER NOT NULL,  -- All that was awarded.
    call TEXT NOT NULL,  -- JSON: the deal line, the house rules, and an own game's description.
    rules TEXT NOT NULL,  -- JSON: every rule that it was played under.
    story TEXT NOT NULL  -- JSON: its rulings, as they were given.
) STRICT;
CREATE INDEX hands_by_number ON hands (night, number);

CREATE TABLE hand_players (
    hand INTEGER NOT NULL REFERENCES hands,
    seat INTEGER NOT NULL,  -- From 1, clockwise from the button's left.
    player TEXT NOT NULL,
    stack INTEGER,  -- As the hand began. NULL if she left before it, and only her ante was in it.
    won INTEGER NOT NULL,
    PRIMARY KEY (hand, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE hand_cards (
    hand INTEGER NOT NULL REFERENCES hands,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- board, shown, up or discarded
    player TEXT,
    cards TEXT NOT NULL,
    PRIMARY KEY (hand, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE hand_actions (
    hand INTEGER NOT NULL REFERENCES hands,
    position INTEGER NOT NULL,
    round TEXT NOT NULL,  -- Empty outside the rounds of betting.
    player TEXT NOT NULL,
    verb TEXT NOT NULL,
    amount INTEGER NOT NULL,  -- What she added.
    total INTEGER NOT NULL,  -- Her bet in this round.
    raised_by INTEGER NOT NULL,
    all_in INTEGER NOT NULL,
    PRIMARY KEY (hand, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE hand_pots (
    hand INTEGER NOT NULL REFERENCES hands,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    amount INTEGER NOT NULL,
    eligible TEXT NOT NULL,  -- JSON
    PRIMARY KEY (hand, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE hand_awards (
    hand INTEGER NOT NULL REFERENCES hands,
    position INTEGER NOT NULL,
    pot INTEGER NOT NULL,  -- Its position in `hand_pots`.
    board INTEGER NOT NULL,
    side TEXT NOT NULL,
    player TEXT NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (hand, position)
) STRICT, WITHOUT ROWID;

-- Running totals, kept up with each line so that no question has to read a whole night.

CREATE TABLE seats (
    night INTEGER NOT NULL REFERENCES nights,
    name TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    position INTEGER,  -- NULL for one who never sat, but paid or was paid.
    PRIMARY KEY (night, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id);

CREATE TABLE balances (
    night INTEGER NOT NULL REFERENCES nights,
    player TEXT NOT NULL,  -- Empty for the pot, the box and the difference.
    account TEXT NOT NULL,
    amount INTEGER NOT NULL,
    PRIMARY KEY (night, player, account)
) STRICT, WITHOUT ROWID;

CREATE TABLE tallies (
    night INTEGER NOT NULL REFERENCES nights,
    game TEXT NOT NULL,
    player TEXT NOT NULL,
    hands INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (night, game, player)
) STRICT, WITHOUT ROWID;

-- Fixed at `close`.
CREATE TABLE payments (
    night INTEGER NOT NULL REFERENCES nights,
    position INTEGER NOT NULL,
    payer TEXT,
    payee TEXT,
    amount INTEGER NOT NULL,
    unpaid INTEGER NOT NULL,
    PRIMARY KEY (night, position)
) STRICT, WITHOUT ROWID;

-- The views are the stable way to query. They use today's names, and leave out what was undone or abandoned.

CREATE VIEW night_results AS
SELECT nights.id AS night, nights.date, nights.title, nights.status, nights.currency, players.name AS player,
    -coalesce(sum(amount) FILTER (WHERE account = 'bought'), 0) AS bought,
    coalesce(sum(amount) FILTER (WHERE account = 'cashed'), 0) AS cashed,
    coalesce(sum(amount) FILTER (WHERE account = 'stack'), 0) AS stack,
    coalesce(sum(amount) FILTER (WHERE account IN ('bought', 'cashed', 'stack')), 0) AS net,
    coalesce(sum(amount), 0) AS due
FROM nights
JOIN seats ON seats.night = nights.id AND seats.position IS NOT NULL
JOIN players ON players.id = seats.player_id
LEFT JOIN balances ON balances.night = nights.id AND balances.player = seats.name
WHERE nights.status != 'abandoned'
GROUP BY nights.id, players.id;

CREATE VIEW game_results AS
SELECT nights.id AS night, nights.date, nights.status, nights.currency, tallies.game, players.name AS player,
    tallies.hands, tallies.won
FROM tallies
JOIN nights ON nights.id = tallies.night
JOIN seats ON seats.night = tallies.night AND seats.name = tallies.player
JOIN players ON players.id = seats.player_id
WHERE nights.status != 'abandoned' AND tallies.hands > 0;

CREATE VIEW night_hands AS
SELECT hands.id, hands.night, nights.date, nights.currency, hands.number AS hand, hands.game, hands.title,
    hands.tracked, hands.pot,
    EXISTS (
        SELECT 1 FROM voids JOIN lines ON lines.id = voids.line
        WHERE voids.night = hands.night AND voids.game_number = hands.game_number AND NOT lines.undone
    ) AS void
FROM hands
JOIN nights ON nights.id = hands.night
WHERE nights.status != 'abandoned' AND hands.id = (
    SELECT max(same.id) FROM hands AS same JOIN lines ON lines.id = same.line
    WHERE same.night = hands.night AND same.number = hands.number AND NOT lines.undone
);

CREATE VIEW hand_results AS
SELECT night_hands.night, night_hands.date, night_hands.currency, night_hands.hand, night_hands.game,
    players.name AS player, hand_players.seat, hand_players.stack, hand_players.won
FROM night_hands
JOIN hand_players ON hand_players.hand = night_hands.id
JOIN seats ON seats.night = night_hands.night AND seats.name = hand_players.player
JOIN players ON players.id = seats.player_id
WHERE NOT night_hands.void;

CREATE VIEW night_payments AS
SELECT nights.id AS night, nights.date, nights.currency, payments.position,
    (SELECT players.name FROM seats JOIN players ON players.id = seats.player_id
        WHERE seats.night = nights.id AND seats.name = payments.payer) AS payer,
    (SELECT players.name FROM seats JOIN players ON players.id = seats.player_id
        WHERE seats.night = nights.id AND seats.name = payments.payee) AS payee,
    payments.amount, payments.unpaid
FROM payments
JOIN nights ON nights.id = payments.night
WHERE nights.status = 'closed';

CREATE VIEW night_postings AS
SELECT postings.id, nights.id AS night, nights.date, nights.currency, lines.seq AS line, lines.at, postings.hand,
    postings.account, players.name AS player, postings.amount, postings.reason
FROM nights
JOIN lines ON lines.night = nights.id AND NOT lines.undone
JOIN postings ON postings.line = lines.id
LEFT JOIN seats ON seats.night = nights.id AND seats.name = postings.player
LEFT JOIN players ON players.id = seats.player_id
WHERE nights.status != 'abandoned';
