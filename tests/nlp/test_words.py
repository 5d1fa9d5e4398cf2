import pytest

from models.scene import Gender
from nlp import decline, decode, guess_gender, lemma

TEXT = "Стреляю ей в шею.\n— Ещё!"


@pytest.mark.parametrize("name", ["Антон", "Илья", "Торин", "Гесер", "Никита", "Ургаш", "Aldric"])
def test_a_mans_name(name: str) -> None:
    assert guess_gender(name) == "m"


@pytest.mark.parametrize("name", ["Вера", "Марго", "Лиараэль", "Ирма", "Марта Крюгер", "Рысь"])
def test_a_womans_name(name: str) -> None:
    assert guess_gender(name) == "f"


@pytest.mark.parametrize(
    ("name", "gender", "forms"),
    [
        ("Антон", "m", "Антона, Антону, Антона, Антоном, Антоне"),
        ("Павел", "m", "Павла, Павлу, Павла, Павлом, Павле"),
        ("Кастет", "m", "Кастета, Кастету, Кастета, Кастетом, Кастете"),
        ("Торгрим", "m", "Торгрима, Торгриму, Торгрима, Торгримом, Торгриме"),
        ("Зарра", "f", "Зарры, Зарре, Зарру, Заррой, Зарре"),
        ("Марго", "f", "Марго, Марго, Марго, Марго, Марго"),
        ("Raven", "f", "Raven, Raven, Raven, Raven, Raven"),
        ("Ия Крюгер", "f", "Ии Крюгер, Ии Крюгер, Ию Крюгер, Ией Крюгер, Ии Крюгер"),
    ],
)
def test_a_name_declines(name: str, gender: Gender, forms: str) -> None:
    cases = ("gen", "dat", "acc", "ins", "loc")
    assert decline(name, gender) == dict(zip(cases, forms.split(", "), strict=True))


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("Стреляю", "стрелять"),
        ("бью наотмашь", "бить наотмашь"),
        ("Ледяную иглу", "ледяная игла"),
        ("Лучом холода", "луч холода"),
        ("бздынькаю", "бздынькать"),
        ("", ""),
    ],
)
def test_a_phrase_has_a_dictionary_form(phrase: str, expected: str) -> None:
    assert lemma(phrase) == expected


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
def test_a_file_is_decoded_as_it_was_saved(encoding: str) -> None:
    assert decode(TEXT.replace("\n", "\r\n").encode(encoding)) == TEXT


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\3\4", TEXT.encode()[:-2]])
def test_a_binary_or_damaged_file_is_refused(data: bytes) -> None:
    with pytest.raises(ValueError, match="not text"):
        decode(data)
