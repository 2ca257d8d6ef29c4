"""The words of a list that are not the rule set's. They are part of the file format, so not in the catalogues.

Each has its English, Russian and French spellings. The first of a language is written; all are read.
"""

import regex

from armybuilder.wording.terms import translated

Spellings = dict[str, tuple[str, str, str]]

COLUMNS: Spellings = {
    "clan": ("Clan", "Клан", "Clan"),
    "part": ("Part|Section", "Часть|Раздел|Часть армии", "Partie|Part"),
    "number": ("No.|#|Number|Nr|Unit no", "№|Номер|№ п/п|№ отряда", "N°|Numéro|Num"),
    "name": ("Name|Unit name", "Имя|Название|Наименование|Имя отряда|Название отряда", "Nom"),
    "type": (
        "Type|Troop|Troop type|Unit type",
        "Тип|Род войск|Войска|Тип войск|Тип отряда|Вид войск",
        "Type|Troupe|Type de troupe|Type d'unité|Type d’unité",
    ),
    "count": (
        "Count|Figures|Qty|Quantity|Models|Size|Figs|Number of figures|No. of figures",
        "Кол-во|Количество|Кол|Число|Фигурки|Фигурок|Фигур|Численность|Кол-во фигурок|Количество фигурок",
        "Nombre|Figurines|Quantité|Qté|Effectif|Nb|Nombre de figurines",
    ),
    "upgrades": ("Upgrades", "Улучшения|Апгрейды", "Améliorations"),
    "office": ("Office", "Должность", "Charge|Fonction|Poste"),
    "points": ("Points|Pts|Cost", "Очки|Очков|Стоимость|Цена", "Points|Coût"),
    "profile": ("Profile", "Профиль", "Profil"),
    "title": ("Title", "Полное название|Титул", "Titre"),
    "steadfast": ("Steadfast", "Стойкие", "Inébranlable"),
    "leads": ("Leads", "Ведёт|Командует", "Mène|Commande"),
    "onna_bugeisha": ("Onna-bugeisha", "Онна-бугэйся", "Onna-bugeisha"),
    "roll": ("Roll", "Накидка", "Tirage"),
    "rolled_traits": ("Rolled traits", "Выпавшие черты", "Traits tirés"),
    "favour": ("Favour", "Милость клана", "Faveur"),
    "raises": ("Raises", "Повышения", "Hausses"),
    "traits": ("Bought traits|Traits", "Купленные черты|Черты", "Traits achetés"),
    "skills": ("Skills", "Навыки", "Compétences"),
    "notes": ("Notes|Comment", "Заметки|Примечания|Комментарий", "Notes|Remarques"),
    "id": ("Id", "Код", "Id"),
}
# What else a table's column may be called. Our own tables have no column for the weapon.
OTHER_COLUMNS: Spellings = {
    "weapon": ("Weapon|Arms|Armament", "Оружие|Вооружение", "Arme|Armement"),
    "upgrades": ("Options|Extras|Improvements", "Прокачка|Усиления|Опции|Апы|Бонусы", "Options"),
    "count": ("Men|Strength", "Шт|Штук|Моделей|Состав|Размер", "Taille|Nbre"),
    "roll": ("Dice", "Бросок|Броски|Кубики", "Jet"),
    "points": ("Price|Total|Total cost|Total points", "Итого|Сумма|Всего очков", "Prix"),
}

CELL_COMMENT = ("Cell comment", "Примечание к ячейке", "Commentaire de cellule")

# Lines about the whole army, as "Clan: Hayashi".
HEADERS: Spellings = {
    "army": ("Army|Army name", "Армия|Название армии", "Armée"),
    "clan": COLUMNS["clan"],
    "general": ("General", "Полководец|Генерал", "Général"),
    "rulings": ("Rulings", "Трактовки", "Arbitrages"),
    "adjustments": ("Adjustments", "Поправки", "Ajustements"),
    "total": (
        "Total|Subtotal|Sum|Grand total|Spent",
        "Итого|Всего|Итог|Сумма|Потрачено",
        "Total|Sous-total|Somme",
    ),
    "remark": ("Remark", "Справка", "Info"),
    "aside": (
        f"Player|Battle|Date|Left|Remaining|Points left|Author|{CELL_COMMENT[0]}",
        f"Игрок|Битва|Дата|Остаток|Осталось|Автор|{CELL_COMMENT[1]}",
        f"Joueur|Bataille|Reste|Auteur|{CELL_COMMENT[2]}",
    ),
}

PARTS: Spellings = {
    "base": ("Base", "База|Основа", "Base"),
    "core": ("Core", "Ядро", "Noyau"),
    "reinforcement": ("Reinforcement|Reinf", "Усиление|Подкрепление", "Renfort"),
    "clan": ("Gift of the clan|Clan|Free", "Дар клана|Клан|Бесплатный", "Don du clan|Gratuit"),
}

SECTIONS: Spellings = {
    "staff": (
        "Staff|Characters|Officers|HQ|Commanders",
        "Штаб|Персонажи|Офицеры|Командиры",
        "État-major|Personnages|État",
    ),
    "others": (
        "Units|Troops|Field works|Works|Infantry",
        "Отряды|Войска|Укрепления|Пехота",
        "Unités|Troupes|Ouvrages|Fortifications|Infanterie",
    ),
}

OTHERS: Spellings = {
    "character": ("Character|Hero|Officer", "Персонаж|Герой|Офицер", "Personnage|Héros|Officier"),
    "reserve": ("Reserve", "Резерв|В запасе", "Réserve"),
    "yes": ("yes|y|true|x|1|+|+1|✓|✔|✔\ufe0f|✅|☑|☑\ufe0f", "да|истина|х", "oui|vrai"),
    "no": ("no|n|false|0|none|n/a|-|–|—|−|✗|✘|❌|☐", "нет|ложь", "non|faux|aucune"),
}

# Words that players use for one thing. They only ever lead to a name that the rule set has.
SYNONYMS = (
    "ashigaru асигару ашигару",
    "samurai самураи samouraïs",
    "spears spearmen pikes pikemen yari копья копейщики яри lances lanciers piquiers",
    "bows bowmen archers yumi луки лучники юми arcs",
    "arquebuses arquebus arquebusiers teppo guns gunners matchlocks muskets аркебузы аркебузиры аркебузиров тэппо",
    "sohei souhei monks сохэй монахи moines",
    "cavalry cav horse horsemen riders mounted конница конные кавалерия всадники cavalerie cavaliers",
    "heavy hvy тяжёлая тяж lourde",
    "fences заборы частокол palissades barrières",
    "shields pavises щиты pavois boucliers",
    "morale мораль бд",
    "discipline disc дисц",
    "equipment equip снаряга",
    "saku саку",
    "tate татэ",
    "uchida учида утида",
    "hayashi хаяси хаяши",
    "kawaguchi кавагути кавагучи",
)

# They say nothing, unless one of the rule set's names has them.
FILLERS = (
    "a an and armed as at figs figures foot in light men models of on pcs pieces the unit upgrades upgraded "
    "w warriors with to skill trait office roll yes "
    "а в воины вооружённые и из лёгкая на отряд пешие с со улучшения фиг фигур фигурок фигурки чел шт штук "
    "к вооружены человек моделей навык черта должность накидка да "
    "armés au avec d de des du en et figurines l la le légère les pied pièces unité améliorations "
    "à compétence tirage oui"
)

POINTS = r"(?:p(?:oin)?ts?|оч(?:к(?:ов|о|а|и))?|очк)\b\.?"
POINTS_WORD = regex.compile(rf"(?<!\p{{L}}){POINTS}", regex.I)
UNIT = r"(?:units?|отряд(?:а|ов)?|unités?)\b"
# From one to twenty.
NUMBERS = (
    "one один одна un une",
    "two два две deux",
    "three три trois",
    "four четыре quatre",
    "five пять cinq",
    "six шесть",
    "seven семь sept",
    "eight восемь huit",
    "nine девять neuf",
    "ten десять dix",
    "eleven одиннадцать onze",
    "twelve двенадцать douze",
    "thirteen тринадцать treize",
    "fourteen четырнадцать quatorze",
    "fifteen пятнадцать quinze",
    "sixteen шестнадцать seize",
    "seventeen семнадцать dix-sept",
    "eighteen восемнадцать dix-huit",
    "nineteen девятнадцать dix-neuf",
    "twenty двадцать vingt",
)
# From first to tenth, as they stand before "unit".
ORDINALS = (
    "first первый première",
    "second второй deuxième",
    "third третий troisième",
    "fourth четвёртый четвертый quatrième",
    "fifth пятый cinquième",
    "sixth шестой sixième",
    "seventh седьмой septième",
    "eighth восьмой huitième",
    "ninth девятый neuvième",
    "tenth десятый dixième",
)
AND = r"(?:and|и|et|[+&])"
WITHOUT = r"(?:no|not|without|w/o|minus|минус|moins|без|не|нет|кроме|sans|pas|aucune?|non|neither|nor|ни|ni)"
_REMOVED = r"(?:removed?|dropp?(?:ed)?|убрал[аи]?|убрать|снял[аи]?|выкинула?|retirée?|enlevée?)"
# Beside one of these, an upgrade may or may not be bought.
UNDECIDED = rf"(?:or|if|maybe|instead|except|или|либо|если|может|вместо|ou|si|sauf|lieu|{_REMOVED})"
# Signs that say no.
CROSSES = "✗✘✖❎🚫⛔👎"
UPGRADES = r"(?:upgrade|улучшени|апгрейд|прокачк|amélioration)\w*"
AGAINST = r"(?:vs|versus|against|против|contre)"
# What stands before the troops is then a thought about the list, and no name.
MUSING = regex.compile(
    r"\b(?:p\.?s|maybe|perhaps|instead|replace|swap|thinking|з\.?ы|может|возможно|думаю|вместо|заменить"
    r"|peut-être|au lieu|remplacer|sorry|oops|actually|ой|точнее|вернее|pardon|oups|plutôt)\b"
    rf"|\b(?:{_REMOVED}|was|had|opponent|был[оаи]?|у него|соперник\w*|противник\w*|avai[st]|adversaire)\b"
    rf"|^(?:or|или|либо|ou)\b|^(?:{WITHOUT}|{AGAINST})$",
    regex.I,
)
# A heading may have these beside its part, and says no more for them.
IN_A_HEADING = (
    "my our army force forces list part roster free for "
    "моя мой армии часть ростер бесплатно бесплатная "
    "mon ma mes armée partie gratuit gratuite sur sous major"
)
# How another program signs its lists.
SIGNATURE = regex.compile(
    r"^https?://|^www\.|\b(?:created|made|built|generated|exported|printed|sent|создано?|сделано?|составлено?"
    r"|отправлено|сгенерировано?|créée?|générée?|exportée?|envoyée?)"
    r" (?:with|by|in|from|using|via|в|с|из|через|avec|par|de|depuis)\b",
    regex.I,
)


def written(spellings: Spellings, key: str) -> str:
    return translated(spellings[key]).partition("|")[0]
