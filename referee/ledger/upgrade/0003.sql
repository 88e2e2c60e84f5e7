-- Payments are records of their own, any night can be removed, replaced or corrected, and a night can hold tournaments.

-- What was written outside a night, in order, so that `undo` knows what came last.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    subject INTEGER,  -- The payment or the night.
    after_line INTEGER NOT NULL,  -- The newest line at the time.
    undone INTEGER NOT NULL DEFAULT 0  -- If it is: the newest change at that time, since a later one ends `redo`.
) STRICT;

-- A night in which nobody has sat has an id below zero, and so uses no number.
ALTER TABLE nights ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE nights ADD COLUMN correcting INTEGER NOT NULL DEFAULT 0;  -- Open, but not as tonight's.
ALTER TABLE nights ADD COLUMN import INTEGER REFERENCES changes;
ALTER TABLE nights ADD COLUMN replaces INTEGER REFERENCES nights;
ALTER TABLE nights ADD COLUMN original INTEGER REFERENCES nights;  -- The first of a chain of replacements.

-- Digests of who sat down when, by which two downloads of one Poker Now game are known.
CREATE TABLE sittings (
    night INTEGER NOT NULL REFERENCES nights,
    sitting TEXT NOT NULL,
    PRIMARY KEY (night, sitting)
) STRICT, WITHOUT ROWID;

-- A seat that has gone, so that `undo` and `redo` give it back to the same player.
CREATE TABLE former_seats (
    night INTEGER NOT NULL REFERENCES nights,
    name TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (night, name)
) STRICT, WITHOUT ROWID;

DROP VIEW night_results;
DROP VIEW game_results;
DROP VIEW hand_results;
DROP VIEW night_hands;
DROP VIEW night_payments;
DROP VIEW night_postings;

-- The list that `close` fixed, less the payments that were typed in that night. A night that is reopened keeps its
-- list until it closes again, so that the payments which cleared it do not go against other nights.
ALTER TABLE payments RENAME TO settlements;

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

-- What the payments leave of the settlements. Worked out again whenever either changes.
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

-- Kept up with each line, like `seats`.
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

-- If it is set, the hand's amounts are tournament chips.
ALTER TABLE hands ADD COLUMN tournament INTEGER;

-- These take the place of the JSON in `state`, `happened`, `story` and `record`. See packing.py.
ALTER TABLE lines ADD COLUMN packed BLOB;
ALTER TABLE lines ADD COLUMN packed_happened BLOB;
ALTER TABLE hands ADD COLUMN packed BLOB;
ALTER TABLE transcripts ADD COLUMN packed BLOB;
DROP INDEX lines_standing;

-- JSON, for plain SQL, which cannot unpack a story: each shown hand's player, board, share and name.
ALTER TABLE hands ADD COLUMN readings TEXT;
UPDATE hands SET readings = (
    SELECT json_group_array(json_array(
        json_extract(reading.value, '$.player'), json_extract(reading.value, '$.board') + 1,
        json_extract(reading.value, '$.side'), json_extract(reading.value, '$.hand.name')))
    FROM json_each(story) AS shown, json_each(shown.value, '$.readings') AS reading
) WHERE json_valid(story) AND instr(story, '"readings"');

CREATE INDEX nights_by_original ON nights (original) WHERE original IS NOT NULL;
CREATE INDEX games_with_unowned_chips ON games (night) WHERE NOT instr(record, '"unowned":0');

-- These, and `standing_payments`, are for the other views and for the program, and may change.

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

-- Finished games that had chips of unknown owners in the pot, and are not void.
CREATE VIEW unowned_games AS
SELECT games.* FROM games
WHERE NOT instr(record, '"unowned":0') AND json_extract(record, '$.tournament') IS NULL AND id = (
    SELECT max(same.id) FROM games AS same JOIN lines ON lines.id = same.line
    WHERE same.night = games.night AND same.last_hand = games.last_hand AND NOT undone
) AND NOT EXISTS (
    SELECT 1 FROM voids JOIN lines ON lines.id = voids.line
    WHERE voids.night = games.night AND game_number = games.number AND NOT undone
);

-- The stable views. They use today's names, and leave out what was undone, abandoned or removed.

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

-- A pot that is not split is awarded under no one share's name, and is counted with the first.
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

-- A payment outlives its night, unless it was to or from that night's box.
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

-- Older formats marked an imported night as paid with `paid` lines that nobody had made.
CREATE TEMP TABLE imported_as_paid AS
SELECT id FROM nights WHERE source IN ('spreadsheet', 'phh') AND status = 'closed'
    AND NOT EXISTS (SELECT 1 FROM settlements WHERE night = id AND unpaid);
UPDATE lines SET state = json_remove(json_set(state, '$.paid', json('true')), '$.debts')
WHERE night IN imported_as_paid AND json_valid(state);
DELETE FROM settlements WHERE night IN imported_as_paid;

-- Every other `paid` line becomes a payment. Those of an abandoned night did not count, and still do not.
INSERT INTO payments (payer, payee, amount, date, night, line, entry, struck, removed, set_off, last_night)
SELECT (SELECT player_id FROM seats WHERE night = nights.id AND name = entries.player),
    (SELECT player_id FROM seats WHERE night = nights.id AND name = json_extract(record, '$.moves[0][0][1]')),
    amount, iif(typed = replace(resolved, char(10), '; ') AND instr(state, '"status":"closed"'), date(at, 'localtime'), NULL),
    nights.id, line, number,
    number IN (SELECT value FROM json_each((
        SELECT state FROM lines WHERE night = nights.id AND kind = 'change' AND NOT undone AND json_valid(state)
        ORDER BY seq DESC LIMIT 1
    ), '$.books.struck')),
    status = 'abandoned', typed LIKE '% # set off against other nights', nights.id
FROM entries JOIN lines ON lines.id = line JOIN nights ON nights.id = entries.night
WHERE entries.kind = 'payment' AND json_valid(record) AND nights.id NOT IN imported_as_paid
ORDER BY typed LIKE '% # set off against other nights', line, number;
DROP TABLE imported_as_paid;

INSERT INTO debts
SELECT night, row_number() OVER (PARTITION BY night ORDER BY position), payer, payee, amount, unpaid, set_off,
    currency, date
FROM closed_settlements WHERE payer IS NOT payee;
