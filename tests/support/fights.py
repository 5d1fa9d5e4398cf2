"""Scripts that bring a chat to the first turn of a fight."""

_SHEETS = """
Антон: /join Антон; маг; уровень 4; снаряжение: пистолет, нож
Марго: /join Марго; маг; уровень 4; снаряжение: винтовка
"""
INTRODUCTIONS = """
Антон: Стою у фонаря в сером плаще.
Марго: Жду на другом краю двора.
"""
LOBBY = f"Судья: /fight dozor\nСудья: /referee{_SHEETS}"
DUEL = f"{LOBBY}Судья: /begin{INTRODUCTIONS}"
UNREFEREED_DUEL = f"Антон: /fight dozor{_SHEETS}Антон: /begin{INTRODUCTIONS}"
# From the first turn of either duel, this leaves Марго one turn from defeat.
DEADLY_SHOT = "Антон: Выхватываю пистолет и стреляю ей в сердце."
