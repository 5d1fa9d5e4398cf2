-- A chat's roster. A player's private chat lists all their heroes; the sheets stay in `sheets`.
CREATE TABLE heroes (
    id INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,  -- folded
    hero TEXT NOT NULL,
    UNIQUE (chat, name, user)
);
CREATE INDEX heroes_by_user ON heroes (user, name);
CREATE INDEX heroes_worn ON heroes (chat, name) WHERE json_extract(hero, '$.fortune.wear') != '{}';

-- Nicknames, and the name in its other cases.
CREATE TABLE hero_aliases (
    chat INTEGER NOT NULL,
    alias TEXT NOT NULL,  -- folded
    hero INTEGER NOT NULL REFERENCES heroes ON DELETE CASCADE,
    PRIMARY KEY (chat, alias, hero)
) WITHOUT ROWID;
CREATE INDEX hero_aliases_by_hero ON hero_aliases (hero);

CREATE TABLE hero_changes (
    hero INTEGER NOT NULL REFERENCES heroes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    master INTEGER,
    change TEXT NOT NULL,
    PRIMARY KEY (hero, number)
);
CREATE INDEX hero_changes_by_master ON hero_changes (master) WHERE master IS NOT NULL;

-- Which hero a character of a campaign fight is, whoever plays them by now.
CREATE TABLE hero_seats (
    fight INTEGER NOT NULL,
    character TEXT NOT NULL,
    hero INTEGER NOT NULL REFERENCES heroes ON DELETE CASCADE,
    PRIMARY KEY (fight, character)
) WITHOUT ROWID;
CREATE INDEX hero_seats_by_hero ON hero_seats (hero, fight);

CREATE INDEX sheets_by_name ON sheets (user, name, used_at);
CREATE INDEX sheets_by_use ON sheets (user, used_at);

-- Each saved sheet becomes a hero of its player's, and of every chat where it has fought.
WITH played AS (
    SELECT sheets.id, chat, participants.name user_name, max(fight)
    FROM sheets JOIN players USING (user) JOIN fights ON fights.id = fight
    LEFT JOIN participants USING (user, fight)
    WHERE character = json_extract(sheet, '$.name')
    GROUP BY sheets.id, chat
), homes AS (
    SELECT id, chat, user_name FROM played
    UNION ALL
    SELECT id, user, '' FROM sheets
    WHERE NOT EXISTS (SELECT 1 FROM played WHERE played.id = sheets.id AND chat = user)
)
INSERT INTO heroes (chat, user, name, hero)
SELECT chat, user, name, json_object(
    'chat', chat,
    'owner', json_object('id', user, 'name', coalesce(max(user_name), '')),
    'name', json_extract(sheet, '$.name'),
    'accepted', json_group_object(rulebook, json(sheet))
)
FROM homes JOIN sheets USING (id)
GROUP BY chat, user, name;

UPDATE heroes SET hero = json_set(hero, '$.id', id)
