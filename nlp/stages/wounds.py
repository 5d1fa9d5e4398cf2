"""The hurts that the author admits."""

from nlp.details.aim import zone_named
from nlp.post import AUTHORS, Clause, Post, Token, Voice, Who
from nlp.stages.subjects import owner_of

_PEOPLE = ("@person", "@pronoun", "@name")
_DEFENCES = ("block", "dodge")
_EVASIONS = ("jump", "crouch", "fall", "step")
_HARMING = ("strike", "shoot", "burst", "throw", "bite", "cast")
# Participles, whose dictionary form is their verb's.
_HURT_ALREADY = ("ранен", "поврежденн", "простреленн", "покалеченн", "ушибленн", "перевязанн")
_BESIDE = ("у", "от", "возле", "около", "перед", "над", "мимо", "с")
_NARROWLY = ("волосок", "миллиметр", "дюйм")
_ATTACKS = ("@shot", "@blow", "@spell", "@weapon", "@missile")


def find_wounds(post: Post) -> None:
    deeds = {candidate.head.clause for candidate in post.taken()}
    attacks = [c.head.index for c in post.taken() if c.kind in _HARMING]
    for clause in post.clauses:
        verb = clause.verb
        if verb and verb.voice is Voice.NARRATION and not verb.mood and clause not in deeds:
            part = next(iter(hurt_parts(clause)), None)
            before_own_attack = not attacks or verb.index < attacks[0]
            if takes_a_hit(clause, verb) or (
                part
                and not is_spared(clause)
                and _is_hurt(post, verb, part, before_own_attack)
                and not _is_warded_off(post, verb)
            ):
                post.wounds[clause] = zone_named(part) if part else None


def hurt_parts(clause: Clause) -> list[Token]:
    """In «зубы пробивают предплечье» and «бьёт коленом в бок» the first part deals the blow."""
    parts = [token for token in clause.tokens if zone_named(token)]
    subject = clause.verb.subject if clause.verb else None
    hurt = [t for t in parts if t is not subject and (t.preposition or t.word.cases != {"ablt"})]
    return hurt or parts


def is_outright(clause: Clause) -> bool:
    """A wound that the rules found in so many words: «получаю удар», «ранит меня в руку»."""
    verb = clause.verb
    if verb is None or not hurt_parts(clause):
        return False
    is_mine = any(
        token.norm in ("мне", "меня") and not token.preposition for token in clause.tokens
    )
    return takes_a_hit(clause, verb) or (is_mine and verb.has("@wound", "@maim"))


def flies_past(clause: Clause) -> bool:
    """«шар прошёл над головой», «пуля свистнула мимо»."""
    verb = clause.verb
    if not verb or not verb.has("@pass") or (verb.verb and verb.verb.person == 1):
        return False
    if parts := hurt_parts(clause):
        return all(part.preposition in ("мимо", "над") for part in parts)
    return clause.has("мимо") and clause.has("@spell", "@shot", "@blow", "@weapon")


def is_spared(clause: Clause) -> bool:
    """Words that sound like the author's wound, and are none."""
    signs = (flies_past, _trails_a_miss, _is_no_attack, _only_tears_clothes, _hurts_another)
    return any(sign(clause) for sign in (*signs, _cuts_the_air, _is_an_old_hurt))


def _trails_a_miss(clause: Clause) -> bool:
    """«прошёл мимо, обдав щёку жаром»."""
    verb, before = clause.verb, clause.before
    is_mild = verb is not None and verb.is_form("gerund") and not verb.has("@wound", "@maim")
    return is_mild and before is not None and flies_past(before)


def _is_no_attack(clause: Clause) -> bool:
    """«кровь ударила в голову», «асфальт ударил в спину»."""
    subject = clause.verb.subject if clause.verb else None
    is_harmless = subject is not None and subject.has("@feeling", "@ground", "кровь")
    return is_harmless and clause.has("ударить", "бить")


def _cuts_the_air(clause: Clause) -> bool:
    """«распороли воздух у самого лица», «прошёл в дюйме от горла»."""
    is_beside = all(part.preposition in _BESIDE for part in hurt_parts(clause))
    is_winded = clause.has("выбить", "выбивать", "вышибить", "вышибать")
    return is_beside and not is_winded and clause.has("воздух", "пустота", *_NARROWLY)


def _is_an_old_hurt(clause: Clause) -> bool:
    """«старая рана заныла», «отдача прошила раненое плечо»; not «пуля бьёт в раненое плечо»."""
    verb = clause.verb
    subject = verb.subject if verb else None
    if subject and subject.has("отдача"):
        return True
    if not verb or clause.has(*_ATTACKS) or verb.doer is Who.OTHER:
        return False
    aches = clause.has("рана", "шрам", "ушиб", "ожог", "порез") and verb.has("@ache")
    is_hurt_already = any(
        word.has("@earlier_hurt") or word.norm.startswith(_HURT_ALREADY) for word in clause.tokens
    )
    return aches or (is_hurt_already and (verb.has("@ache") or clause.has("боль", "рана")))


def admitted_hits(post: Post) -> list[Clause]:
    """With no word of where: «она попала», «пуля находит цель», «ныряю, но слишком поздно»."""
    tried = [each.head for each in post.taken() if each.kind in (*_DEFENCES, *_EVASIONS, "run")]
    attack = next((each.head.index for each in post.taken() if each.kind in _HARMING), None)
    told = (clause for clause in post.clauses if clause.tokens[0].voice is Voice.NARRATION)
    return [
        clause
        for clause in told
        if _is_too_late(clause, tried)
        or (_finds_its_mark(clause) and (attack is None or clause.tokens[0].index < attack))
    ]


def _is_too_late(clause: Clause, tried: list[Token]) -> bool:
    idle = ("@joint", "уже", "быть", "увы", "слишком", "я")
    words = [token.lemma for token in clause.tokens if not token.has(*idle)]
    is_bare = words in (["поздно"], ["не", "успеть"], ["не", "успевать"])
    return is_bare and any(deed.clause in clause.earlier(3) for deed in tried)


def _finds_its_mark(clause: Clause) -> bool:
    verb = clause.verb
    if not verb or not verb.is_form("finite") or verb.mood or clause.has("не", "едва", "почти"):
        return False
    is_attack = clause.has(*_ATTACKS) and not clause.has("мой")
    if verb.has("найти", "находить", "достичь", "достигнуть", "достигать"):
        return is_attack and clause.has("цель")
    places = [t for t in clause.tokens if t.preposition and not t.has("я", "цель")]
    is_enemy = verb.doer is Who.OTHER and bool(verb.subject and verb.subject.has(*_PEOPLE))
    is_bare = not places and len(clause.tokens) <= 4
    return verb.has("попасть", "попадать") and is_bare and (is_attack or is_enemy)


def _only_tears_clothes(clause: Clause) -> bool:
    told = (clause, *(later for later in clause.later(1) if later.verb is None))
    reaches = any(each.has("@zone", "кожа", "кровь", "мясо", "плоть") for each in told)
    return clause.has("@outside") and not reaches


def _hurts_another(clause: Clause) -> bool:
    """«пробивает ей плечо», where she is not the author."""
    is_anothers = any(t.norm in ("ему", "ей") and t.who is Who.OTHER for t in clause.tokens)
    return is_anothers and not clause.has("я", "мой")


def _is_warded_off(post: Post, verb: Token) -> bool:
    """«Он бьёт меня в живот, но я блокирую» retells an attack, and admits nothing."""
    if verb.doer is not Who.OTHER or (verb.subject and not verb.subject.has(*_PEOPLE)):
        return False
    replies = (c for c in post.taken() if 0 <= c.head.sentence - verb.sentence <= 1)
    return any(
        each.kind in _DEFENCES or (each.kind in _EVASIONS and each.head.clause.has("но", "однако"))
        for each in replies
        if each.head.index > verb.index
    )


def takes_a_hit(clause: Clause, verb: Token) -> bool:
    """«получаю удар в грудь», «пропускаю выпад»."""
    catches = verb.has("ловить", "поймать") and clause.has("пуля") and clause.has("@zone")
    parries = any(token.preposition == "на" for token in clause.tokens)
    takes = (catches or verb.has("@take_hit")) and not parries
    misses = clause.has("мимо", "над")
    is_hit = clause.has(
        "@blow", "@shot", "@zone", "рана", "ранение", "урон", "@spell"
    ) or verb.is_form("passive")
    return takes and is_hit and not misses and verb.doer in AUTHORS


def _is_hurt(post: Post, verb: Token, part: Token, before_own_attack: bool) -> bool:
    """«пуля обожгла мне бок»."""
    if (
        not verb.has("@wound", "@maim", "@impact")
        or verb.doer in AUTHORS
        or part.preposition in ("мимо", "над", "у", "от")
    ):
        return False
    if verb.subject and verb.subject.has("@feeling"):
        return False
    owner = owner_of(post, part)
    if owner is not Who.NOBODY:
        return owner in AUTHORS
    victims = [
        t.who
        for t in verb.clause.tokens
        if t.who is not Who.NOBODY and t is not verb.subject and t.norm not in ("его", "ее")
    ]
    return victims[0] in AUTHORS if victims else before_own_attack
