CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL);

-- A chat keeps the id under which it was first seen; `address` is where it lives now.
CREATE TABLE moved_chats (address INTEGER PRIMARY KEY, chat INTEGER NOT NULL UNIQUE);

CREATE TABLE chats (chat INTEGER PRIMARY KEY, settings TEXT NOT NULL);

CREATE TABLE inbox (
    id INTEGER PRIMARY KEY,
    mark TEXT NOT NULL UNIQUE,  -- the same for every delivery of one update
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    payload TEXT,  -- dropped once handled; the row stays a while to catch a second delivery
    state TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'done', 'aside')),
    attempts INTEGER NOT NULL DEFAULT 0,
    received_at REAL NOT NULL
);
CREATE INDEX inbox_waiting ON inbox (chat, id) WHERE state = 'waiting';

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    topic INTEGER NOT NULL,
    slot TEXT NOT NULL,
    content TEXT NOT NULL,
    last INTEGER NOT NULL,  -- the row goes once this content is delivered
    background INTEGER NOT NULL,
    version INTEGER NOT NULL DEFAULT 1,
    home INTEGER NOT NULL DEFAULT 0,  -- rises when the slot must move to a new message
    state TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'shown', 'parked')),
    queued_at REAL NOT NULL,
    message_id INTEGER,
    pinned_id INTEGER,
    revision INTEGER,
    shown_revision INTEGER,
    shown_at REAL,
    UNIQUE (chat, slot)
);
CREATE INDEX outbox_waiting ON outbox (chat, background, queued_at) WHERE state = 'waiting';

CREATE TABLE fights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat INTEGER NOT NULL,
    topic INTEGER NOT NULL,
    state TEXT NOT NULL,
    live INTEGER NOT NULL,
    alarm REAL  -- in uptime
);
CREATE INDEX fights_by_place ON fights (chat, topic, id);
CREATE INDEX fights_live ON fights (chat, topic) WHERE live;
CREATE INDEX fights_by_alarm ON fights (alarm) WHERE alarm IS NOT NULL;

CREATE TABLE journal (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    entry TEXT NOT NULL,
    board TEXT NOT NULL,
    PRIMARY KEY (fight, seq)
);

-- The messages that make up the turns which stand.
CREATE TABLE recorded_messages (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (fight, message_id, seq)
) WITHOUT ROWID;

CREATE TABLE rolls (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    number INTEGER NOT NULL,
    turn INTEGER,
    roll TEXT NOT NULL,
    PRIMARY KEY (fight, number)
);
CREATE INDEX rolls_by_turn ON rolls (fight, turn) WHERE turn IS NOT NULL;

CREATE TABLE players (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    character TEXT NOT NULL,
    user INTEGER NOT NULL,
    user_name TEXT NOT NULL,
    result TEXT CHECK (result IN ('win', 'loss', 'draw')),
    PRIMARY KEY (fight, character)
);
CREATE INDEX players_by_user ON players (user, fight);

-- Everybody who has changed a fight, in any role, under each name that they had then.
CREATE TABLE participants (
    user INTEGER NOT NULL,
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (user, fight, name)
) WITHOUT ROWID;
CREATE INDEX participants_by_fight ON participants (fight);

CREATE TABLE sheets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user INTEGER NOT NULL,
    rulebook TEXT NOT NULL,
    name TEXT NOT NULL,  -- folded
    sheet TEXT NOT NULL,
    used_at REAL NOT NULL,
    UNIQUE (user, rulebook, name)
);

-- What a user is in the middle of: a question of the bot's, a half-built sheet.
CREATE TABLE memos (
    chat INTEGER NOT NULL,
    topic INTEGER NOT NULL,
    user INTEGER NOT NULL,
    kind TEXT NOT NULL,
    memo TEXT NOT NULL,
    written_at REAL NOT NULL,
    PRIMARY KEY (chat, topic, user, kind)
);
