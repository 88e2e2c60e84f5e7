-- Written by `make docs` from the migrations. Do not edit.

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
, removed INTEGER NOT NULL DEFAULT 0, correcting INTEGER NOT NULL DEFAULT 0, import INTEGER REFERENCES changes, replaces INTEGER REFERENCES nights, original INTEGER REFERENCES nights) STRICT;

CREATE INDEX nights_by_status ON nights (status);

CREATE INDEX nights_by_date ON nights (date);

CREATE INDEX nights_by_fingerprint ON nights (fingerprint);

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
    since TEXT, happened TEXT, packed BLOB, packed_happened BLOB,
    UNIQUE (night, seq)
) STRICT;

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
, winners TEXT, standing_pot INTEGER, tournament INTEGER, packed BLOB, readings TEXT) STRICT;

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

CREATE TABLE "settlements" (
    night INTEGER NOT NULL REFERENCES nights,
    position INTEGER NOT NULL,
    payer TEXT,
    payee TEXT,
    amount INTEGER NOT NULL,
    unpaid INTEGER NOT NULL,
    PRIMARY KEY (night, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE transcripts (
    id INTEGER PRIMARY KEY,
    line INTEGER NOT NULL REFERENCES lines,
    night INTEGER NOT NULL REFERENCES nights,
    hand INTEGER NOT NULL,
    record TEXT NOT NULL
, packed BLOB) STRICT;

CREATE INDEX transcripts_by_hand ON transcripts (night, hand);

CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    subject INTEGER,  -- The payment or the night.
    after_line INTEGER NOT NULL,  -- The newest line at the time.
    undone INTEGER NOT NULL DEFAULT 0  -- If it is: the newest change at that time, since a later one ends `redo`.
) STRICT;

CREATE TABLE sittings (
    night INTEGER NOT NULL REFERENCES nights,
    sitting TEXT NOT NULL,
    PRIMARY KEY (night, sitting)
) STRICT, WITHOUT ROWID;

CREATE TABLE former_seats (
    night INTEGER NOT NULL REFERENCES nights,
    name TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (night, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE payments (
    id INTEGER PRIMARY KEY,
    payer INTEGER REFERENCES players,
    payee INTEGER REFERENCES players,
    amount INTEGER NOT NULL,
    currency TEXT,  -- NULL: its night's. So for the date.
    date TEXT,
    note TEXT NOT NULL DEFAULT '',
    night INTEGER REFERENCES nights,  -- The night that it was typed in, or said to be for.
    line INTEGER REFERENCES lines,  -- With `entry`, for one that was typed. That night's own books have it too.
    entry INTEGER,
    struck INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0,
    set_off INTEGER NOT NULL DEFAULT 0,  -- No money moved.
    last_night INTEGER NOT NULL,  -- The newest night at the time. It clears no debt of a later one.
    rest TEXT  -- JSON: what it left of the list that `settle --all` gave, if it was on that list.
) STRICT;

CREATE INDEX payments_by_night ON payments (night);

CREATE TABLE debts (
    night INTEGER NOT NULL,  -- 0 for one that belongs to no night, as when too much was paid.
    position INTEGER NOT NULL,
    payer INTEGER,
    payee INTEGER,
    amount INTEGER NOT NULL,
    unpaid INTEGER NOT NULL,
    set_off INTEGER NOT NULL,  -- The part that was cleared though the payer did not hand it to the payee.
    currency TEXT NOT NULL,
    date TEXT NOT NULL,
    PRIMARY KEY (night, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE entrants (
    night INTEGER NOT NULL REFERENCES nights,
    tournament INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    player TEXT NOT NULL,
    place INTEGER,  -- NULL while she is still in.
    entries INTEGER NOT NULL,
    paid INTEGER NOT NULL,
    prize INTEGER NOT NULL,
    bounties INTEGER NOT NULL,
    knockouts INTEGER NOT NULL,
    PRIMARY KEY (night, tournament, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX nights_by_original ON nights (original) WHERE original IS NOT NULL;

CREATE INDEX games_with_unowned_chips ON games (night) WHERE NOT instr(record, '"unowned":0');

CREATE VIEW counted_nights AS SELECT * FROM nights WHERE status != 'abandoned' AND NOT removed;

CREATE VIEW closed_settlements AS
SELECT nights.id AS night, position,
    (SELECT player_id FROM seats WHERE night = nights.id AND name = settlements.payer) AS payer,
    (SELECT player_id FROM seats WHERE night = nights.id AND name = settlements.payee) AS payee,
    amount, unpaid,
    iif(unpaid = amount, 0, min(amount - unpaid, (
        SELECT coalesce(sum(payments.amount), 0) FROM payments JOIN lines ON lines.id = line
        JOIN seats AS payers ON payers.night = nights.id AND payers.player_id = payments.payer
        JOIN seats AS payees ON payees.night = nights.id AND payees.player_id = payments.payee
        WHERE payments.night = nights.id AND set_off AND NOT struck AND NOT undone
        AND payers.name = settlements.payer AND payees.name = settlements.payee
    ))) AS set_off,
    currency, date, coalesce(original, nights.id) AS original
FROM settlements JOIN counted_nights AS nights ON nights.id = settlements.night;

CREATE VIEW unowned_games AS
SELECT games.* FROM games
WHERE NOT instr(record, '"unowned":0') AND json_extract(record, '$.tournament') IS NULL AND id = (
    SELECT max(same.id) FROM games AS same JOIN lines ON lines.id = same.line
    WHERE same.night = games.night AND same.last_hand = games.last_hand AND NOT undone
) AND NOT EXISTS (
    SELECT 1 FROM voids JOIN lines ON lines.id = voids.line
    WHERE voids.night = games.night AND game_number = games.number AND NOT undone
);

CREATE VIEW night_results AS
SELECT nights.id AS night, nights.date, nights.title, nights.status, nights.currency, players.name AS player,
    -coalesce(sum(amount) FILTER (WHERE account = 'bought'), 0) AS bought,
    coalesce(sum(amount) FILTER (WHERE account = 'cashed'), 0) AS cashed,
    coalesce(sum(amount) FILTER (WHERE account = 'stack'), 0) AS stack,
    coalesce(sum(amount) FILTER (WHERE account IN ('bought', 'cashed', 'stack')), 0) AS net,
    coalesce(iif(status = 'open', sum(amount), (
        SELECT sum(unpaid * ((payee IS players.id) - (payer IS players.id))) FROM debts WHERE night = nights.id
    )), 0) AS due
FROM counted_nights AS nights
JOIN seats ON seats.night = nights.id AND seats.position IS NOT NULL
JOIN players ON players.id = seats.player_id
LEFT JOIN balances ON balances.night = nights.id AND balances.player = seats.name
GROUP BY nights.id, players.id;

CREATE VIEW game_results AS
SELECT nights.id AS night, nights.date, nights.status, nights.currency, known.game, players.name AS player,
    sum(known.hands) AS hands, sum(known.won) AS won
FROM (
    SELECT night, game, player, hands, won FROM tallies
    UNION ALL SELECT night, game, key, -value, 0 FROM unowned_games, json_each(record, '$.hands')
    UNION ALL SELECT night, game, key, 0, -value FROM unowned_games, json_each(record, '$.won')
) AS known
JOIN counted_nights AS nights ON nights.id = known.night
JOIN seats ON seats.night = known.night AND seats.name = known.player
JOIN players ON players.id = seats.player_id
GROUP BY nights.id, known.game, players.id HAVING sum(known.hands) OR sum(known.won);

CREATE VIEW night_hands AS
SELECT hands.id, hands.night, nights.date, iif(tournament, 'T', nights.currency) AS currency, hands.number AS hand,
    hands.game, hands.title, hands.tracked, hands.pot,
    EXISTS (
        SELECT 1 FROM voids JOIN lines ON lines.id = voids.line
        WHERE voids.night = hands.night AND voids.game_number = hands.game_number AND NOT lines.undone
    ) AS void,
    tournament
FROM hands
JOIN counted_nights AS nights ON nights.id = hands.night
WHERE hands.id = (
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
WHERE NOT night_hands.void AND tournament IS NULL;

CREATE VIEW hand_betting AS
SELECT night_hands.night, night_hands.date, night_hands.currency, night_hands.hand, night_hands.game,
    hand_actions.position, round, players.name AS player, verb AS action, amount, total, all_in
FROM night_hands
JOIN hand_actions ON hand_actions.hand = night_hands.id
LEFT JOIN seats ON seats.night = night_hands.night AND seats.name = hand_actions.player
LEFT JOIN players ON players.id = seats.player_id
WHERE NOT night_hands.void AND verb != 'show';

CREATE VIEW hand_showdowns AS
WITH shown AS (
    SELECT night_hands.*, readings, max(reading.key), json_extract(value, '$[0]') AS player,
        json_extract(value, '$[1]') AS board, json_extract(value, '$[2]') AS share, json_extract(value, '$[3]') AS name
    FROM night_hands JOIN hands USING (id), json_each(readings) AS reading
    WHERE NOT void GROUP BY night_hands.id, player, board, share
)
SELECT shown.night, date, currency, hand, game, players.name AS player,
    (SELECT cards FROM hand_cards WHERE hand = shown.id AND kind = 'shown' AND player = shown.player) AS cards,
    board, share, shown.name,
    (
        SELECT coalesce(sum(amount), 0) FROM hand_awards
        WHERE hand = shown.id AND player = shown.player AND board = shown.board
        AND share = iif(instr(readings, ',' || json_quote(side) || ','), side, json_extract(readings, '$[0][2]'))
    ) AS won
FROM shown
JOIN seats ON seats.night = shown.night AND seats.name = shown.player
JOIN players ON players.id = seats.player_id;

CREATE VIEW tournament_results AS
SELECT nights.id AS night, nights.date, nights.currency, tournament, finished, players.name AS player, min(place) AS place,
    sum(entries) AS entries, sum(paid) AS paid, sum(prize) AS prize, sum(bounties) AS bounties,
    sum(knockouts) AS knockouts
FROM entrants
JOIN counted_nights AS nights ON nights.id = entrants.night
JOIN seats ON seats.night = nights.id AND seats.name = entrants.player
JOIN players ON players.id = seats.player_id
GROUP BY nights.id, tournament, players.id;

CREATE VIEW night_payments AS
SELECT nullif(night, 0) AS night, date, currency, position,
    (SELECT name FROM players WHERE id = payer) AS payer, (SELECT name FROM players WHERE id = payee) AS payee,
    amount, unpaid, set_off
FROM debts WHERE night NOT IN (SELECT id FROM nights WHERE status = 'open');

CREATE VIEW standing_payments AS
SELECT payments.id, payer, payee, amount, note, set_off, last_night, payments.night, entry,
    coalesce(payments.currency, nights.currency) AS currency, coalesce(payments.date, nights.date) AS date,
    coalesce(nights.original, nights.id) AS original, line IS NOT NULL AND counted.id IS nights.id AS in_its_night,
    counted.id AS counted_night,
    counted.status IS 'open' AND NOT EXISTS (SELECT 1 FROM settlements WHERE night = counted.id) AS waiting
FROM payments
LEFT JOIN lines ON lines.id = line
LEFT JOIN nights ON nights.id = payments.night
LEFT JOIN counted_nights AS counted ON counted.id = coalesce(
    (SELECT id FROM counted_nights WHERE id = nights.id),
    (SELECT max(id) FROM counted_nights WHERE original = coalesce(nights.original, nights.id))
)
WHERE NOT struck AND undone IS NOT 1 AND (in_its_night OR NOT payments.removed)
    AND (payer + payee IS NOT NULL OR counted.id IS NOT NULL OR set_off);

CREATE VIEW all_payments AS
SELECT id AS number, counted_night AS night, date, currency,
    (SELECT name FROM players WHERE id = payer) AS payer, (SELECT name FROM players WHERE id = payee) AS payee,
    amount, note
FROM standing_payments WHERE NOT set_off;

CREATE VIEW night_postings AS
SELECT postings.id, nights.id AS night, nights.date, nights.currency, lines.seq AS line, lines.at, postings.hand,
    postings.account, players.name AS player, postings.amount, postings.reason
FROM counted_nights AS nights
JOIN lines ON lines.night = nights.id AND NOT lines.undone
JOIN postings ON postings.line = lines.id
LEFT JOIN seats ON seats.night = nights.id AND seats.name = postings.player
LEFT JOIN players ON players.id = seats.player_id;
