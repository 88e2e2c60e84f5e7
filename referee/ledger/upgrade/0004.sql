-- A line's commands are data, so that a name in one is never taken for a word. format_4.py rewrites the records.

-- One row, whose number goes up with every write, so that a table can tell at a glance that nothing has changed.
CREATE TABLE version (number INTEGER NOT NULL) STRICT;
INSERT INTO version VALUES (0);

-- Packed JSON. With `state` and `happened`, it takes the place of the text in `resolved` and `since`.
ALTER TABLE lines ADD COLUMN commands BLOB;
-- A level that the tournament's clock began, and that nobody typed.
ALTER TABLE lines ADD COLUMN by_clock INTEGER NOT NULL DEFAULT 0;
UPDATE lines SET by_clock = 1 WHERE typed LIKE 'level % # by the clock';

-- The account book is `closings` and `payments`, in the order of their making.
CREATE TABLE closings (
    id INTEGER PRIMARY KEY,
    night INTEGER NOT NULL REFERENCES nights,
    kind TEXT NOT NULL CHECK (kind IN ('closed', 'abandoned', 'removed', 'restored', 'replaces')),
    after_payment INTEGER NOT NULL,  -- The newest payment at the time.
    line INTEGER REFERENCES lines,  -- The line that closed or abandoned it. If that is undone, this row does not count.
    other INTEGER REFERENCES nights,  -- The night that it replaces.
    date TEXT NOT NULL DEFAULT '',
    currency TEXT NOT NULL DEFAULT '',
    debts TEXT,  -- JSON: the list that would settle the night if nothing had been paid.
    parts TEXT  -- JSON: each seat's due, in parts.
) STRICT;
CREATE INDEX closings_by_night ON closings (night);

-- `night` is now only where a payment was typed.
ALTER TABLE payments ADD COLUMN kind TEXT NOT NULL DEFAULT 'payment';  -- payment, iou or set-off
ALTER TABLE payments ADD COLUMN for_night INTEGER REFERENCES nights;
ALTER TABLE payments ADD COLUMN during INTEGER REFERENCES nights;  -- An open night at which both sat.
ALTER TABLE payments ADD COLUMN behalf INTEGER REFERENCES players;  -- Whose debt it pays, if not the payer's.
ALTER TABLE payments ADD COLUMN change INTEGER REFERENCES changes;  -- Those of one command are undone together.
UPDATE payments SET change = made.id FROM changes AS made WHERE made.kind = 'payment' AND subject = payments.id;
UPDATE payments SET
    kind = iif(set_off, 'set-off', 'payment'),
    for_night = coalesce((SELECT counted_night FROM standing_payments WHERE id = payments.id), night),
    removed = removed AND NOT EXISTS (SELECT 1 FROM standing_payments WHERE id = payments.id);
UPDATE payments SET night = NULL WHERE line IS NULL;

-- Up to format 2 an import typed `paid` lines for a night that was settled at the time. Those are no payments.
UPDATE entries SET kind = 'settlement', record = json_set(record, '$.kind', 'settlement')
WHERE kind = 'payment' AND json_valid(record) AND (line, number) NOT IN (SELECT line, entry FROM payments WHERE line);

-- A change that was typed at a seated table, where `undo` takes it back first. `note` is what that needs.
ALTER TABLE changes ADD COLUMN at_table INTEGER NOT NULL DEFAULT 0;
ALTER TABLE changes ADD COLUMN note TEXT NOT NULL DEFAULT '';

DROP VIEW standing_payments;
DROP VIEW all_payments;
DROP VIEW closed_settlements;
DROP VIEW night_payments;
DROP TABLE settlements;

-- The payments and IOUs that count, and those that would if they had not been removed.
-- A box's go with its night, and so do those that only its import made.
CREATE VIEW payment_records AS
SELECT payments.id, payments.kind, payer, payee, behalf, amount, note, payments.removed, payments.night AS typed_in, entry,
    coalesce(payments.currency, typed_in.currency) AS currency, coalesce(payments.date, typed_in.date) AS date,
    for_night, during, counted.id AS counted_night
FROM payments
LEFT JOIN lines ON lines.id = line
LEFT JOIN nights AS typed_in ON typed_in.id = payments.night
LEFT JOIN nights ON nights.id = coalesce(for_night, payments.night)
LEFT JOIN counted_nights AS counted ON counted.id = coalesce(
    (SELECT id FROM counted_nights WHERE id = nights.id),
    (SELECT max(id) FROM counted_nights WHERE original = coalesce(nights.original, nights.id))
)
WHERE NOT struck AND undone IS NOT 1 AND (
    counted.id IS NOT NULL OR NOT amount OR payer + payee IS NOT NULL
    AND (line <= (SELECT after_line FROM changes WHERE id = typed_in.import)) IS NOT 1
);

CREATE VIEW all_payments AS
SELECT id AS number, counted_night AS night, date, currency,
    (SELECT name FROM players WHERE id = payer) AS payer, (SELECT name FROM players WHERE id = payee) AS payee,
    amount, note
FROM payment_records WHERE kind = 'payment' AND NOT removed;

CREATE VIEW all_ious AS
SELECT id AS number, NULL AS night, date, currency,
    (SELECT name FROM players WHERE id = payer) AS payer, (SELECT name FROM players WHERE id = payee) AS payee,
    amount, note
FROM payment_records WHERE kind = 'iou' AND NOT removed;

CREATE VIEW night_payments AS
SELECT nullif(night, 0) AS night, date, currency, position,
    (SELECT name FROM players WHERE id = payer) AS payer, (SELECT name FROM players WHERE id = payee) AS payee,
    amount, unpaid, set_off
FROM debts;

-- Nights that look like one game, and that the host has said are two.
CREATE TABLE different_nights (
    night INTEGER NOT NULL REFERENCES nights,
    other INTEGER NOT NULL REFERENCES nights
) STRICT;

-- A merge that stands, and what `players unmerge` needs to take it back.
CREATE TABLE merges (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    kept INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,  -- She may have been merged in her turn.
    handles TEXT NOT NULL,  -- The services whose handle the kept player got by it.
    last_night INTEGER,  -- The newest at the time. NULL for a merge of an older format, which recorded nothing.
    last_payment INTEGER
) STRICT;
INSERT INTO merges (player, kept, handles)
SELECT id, merged_into, 'venmo paypal cashapp' FROM players WHERE merged_into IN (SELECT id FROM players);

-- Whose a seat or a former seat was, before any merge moved it.
CREATE TABLE merged_seats (
    night INTEGER NOT NULL REFERENCES nights,
    name TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (night, name)
) STRICT, WITHOUT ROWID;

-- The same for a payment. `role` is its column, such as `payer`.
CREATE TABLE merged_payments (
    payment INTEGER NOT NULL,
    role TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (payment, role)
) STRICT, WITHOUT ROWID;

-- `won` is a first place that nobody shares.
DROP VIEW tournament_results;
CREATE VIEW tournament_results AS
SELECT nights.id AS night, nights.date, nights.currency, tournament, finished, players.name AS player, min(place) AS place,
    sum(entries) AS entries, sum(paid) AS paid, sum(prize) AS prize, sum(bounties) AS bounties,
    sum(knockouts) AS knockouts,
    min(place) IS 1 AND sum(place IS 1) = (
        SELECT count(*) FROM entrants AS firsts
        WHERE firsts.night = nights.id AND firsts.tournament = entrants.tournament AND firsts.place = 1
    ) AS won
FROM entrants
JOIN counted_nights AS nights ON nights.id = entrants.night
JOIN seats ON seats.night = nights.id AND seats.name = entrants.player
JOIN players ON players.id = seats.player_id
GROUP BY nights.id, tournament, players.id;
-- At most one row: the options of `league --save`, as JSON.
CREATE TABLE league (scoring TEXT NOT NULL) STRICT;
