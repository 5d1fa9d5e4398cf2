-- A fight takes its chat's next number when it first ends, and keeps it through an undo.
CREATE TABLE past_fights (
    chat INTEGER NOT NULL,
    number INTEGER NOT NULL,
    fight INTEGER NOT NULL UNIQUE REFERENCES fights ON DELETE CASCADE,
    ending INTEGER,  -- the journal entry that ended it; NULL once that is undone
    outcome TEXT NOT NULL CHECK (outcome IN ('won', 'drawn', 'cancelled', 'reopened')),
    summary TEXT NOT NULL,
    PRIMARY KEY (chat, number)
);
CREATE INDEX past_fights_undecided ON past_fights (chat) WHERE outcome IN ('cancelled', 'reopened');

-- A hero in a fight that was won or drawn. An erased user's stay, as nobody's, with no name.
CREATE TABLE appearances (
    chat INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,  -- folded
    side INTEGER NOT NULL,
    result TEXT NOT NULL CHECK (result IN ('win', 'loss', 'draw')),
    counted INTEGER NOT NULL,  -- in wins, losses and draws
    rated INTEGER NOT NULL,
    mu_before REAL NOT NULL,
    sigma_before REAL NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    PRIMARY KEY (chat, number, seat),
    FOREIGN KEY (chat, number) REFERENCES past_fights ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX appearances_by_hero ON appearances (chat, user, name, number);

-- The sums of `appearances`, by hero and by player.
CREATE TABLE hero_records (
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,  -- folded
    shown_name TEXT NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    rated INTEGER NOT NULL DEFAULT 0,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    PRIMARY KEY (chat, user, name)
) WITHOUT ROWID;
CREATE INDEX hero_records_by_rating ON hero_records (chat, mu DESC, name, user) WHERE rated;

CREATE TABLE player_records (
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (chat, user)
) WITHOUT ROWID;
CREATE INDEX player_records_by_wins ON player_records (chat, wins DESC, losses, name);

-- Opening a fight silences the alarms of its place, and must not read every past fight there.
CREATE INDEX fights_with_alarms ON fights (chat, topic) WHERE alarm IS NOT NULL;

-- Results leave `players`, which took a cancelled fight for a draw.
ALTER TABLE players RENAME TO players_with_results;
CREATE TABLE players (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    character TEXT NOT NULL,
    user INTEGER NOT NULL,
    PRIMARY KEY (fight, character)
);
INSERT INTO players SELECT fight, character, user FROM players_with_results;
DROP TABLE players_with_results;
CREATE INDEX players_by_user ON players (user, fight);

-- See `catch_up` in results.py.
INSERT INTO meta SELECT 'fights_without_results', 1 FROM fights WHERE NOT live LIMIT 1;
