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
    "name": ("Name|Unit name", "Имя|Название|Имя отряда|Название отряда", "Nom"),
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
REQUIRED = ("part", "type", "count")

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
    "remark": (
        "Remark|Player|Battle|Date|Left|Remaining|Points left",
        "Справка|Игрок|Битва|Дата|Остаток|Осталось",
        "Info|Joueur|Bataille|Reste",
    ),
}

PARTS: Spellings = {
    "base": ("Base", "База|Основа", "Base"),
    "core": ("Core", "Ядро", "Noyau"),
    "reinforcement": ("Reinforcement|Reinf", "Усиление|Подкрепление", "Renfort"),
    "clan": ("Gift of the clan|Clan|Free", "Дар клана|Клан|Бесплатный", "Don du clan|Gratuit"),
}

SECTIONS: Spellings = {
    "staff": ("Staff|Characters|Officers", "Штаб|Персонажи|Офицеры", "État-major|Personnages"),
    "others": ("Units|Troops|Field works|Works", "Отряды|Войска|Укрепления", "Unités|Troupes|Ouvrages|Fortifications"),
}

OTHERS: Spellings = {
    "character": ("Character|Hero|Officer", "Персонаж|Герой|Офицер", "Personnage|Héros|Officier"),
    "reserve": ("Reserve", "Резерв|В запасе", "Réserve"),
    "yes": ("yes|y|true|x|1|+|+1|✓|✔", "да|истина|х", "oui|vrai"),
    "no": ("no|n|false|0|none|n/a|-|–|—", "нет|ложь", "non|faux|aucune"),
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
    "w warriors with "
    "а в воины вооружённые и из лёгкая на отряд пешие с со улучшения фиг фигур фигурок фигурки чел шт штук "
    "armés au avec d de des du en et figurines l la le légère les pied pièces unité améliorations"
)

POINTS = r"(?:p(?:oin)?ts?|оч(?:к(?:ов|о|а|и))?|очк)\b\.?"
UNIT = r"(?:units?|отряд(?:а|ов)?|unités?)\b"
SMALL_NUMBERS = ("one один une", "two два deux", "three три trois", "four четыре quatre", "five пять cinq")
NO_UPGRADES = regex.compile(r"\b(?:no|without|без|sans|aucune) (?:upgrade|улучшени|апгрейд|amélioration)\w*", regex.I)
# What a heading has beside its name: "II. Core (131 of 200 pts)".
AROUND_A_HEADING = regex.compile(
    rf"^[IVX\d]+[.)]|{POINTS}|\b(?:free|бесплатно|gratuite?|of|из|sur)\b(?=[\s)]*\d|\))", regex.I
)


def written(spellings: Spellings, key: str) -> str:
    return translated(spellings[key]).partition("|")[0]
