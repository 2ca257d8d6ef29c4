"""Lists in layouts that people post, each with the clan and the entries that it means.

A unit is "part figures troop upgrades", a character "part name office purchases", and works "part pieces work".
A character without a name has "?".
"""

POSTED = {
    "forum, prices worked out": (
        """[size=150][b]Армия клана Кавагути[/b][/size]
        [u]База (бесплатно):[/u]
        2х20 асигару с копьями
        20 самураев с луками + дисциплина (8)
        20 самураев с копьями
        [u]Ядро, 200 очков:[/u]
        12 конницы: 12*3+1=37
        15 сохэев (37,5+1) + мораль (6)
        [u]Подкрепление[/u]
        8 заборов — 2 очка""",
        "kawaguchi: base 20 ashigaru_spear; base 20 ashigaru_spear; base 20 samurai_bow discipline;"
        "base 20 samurai_spear; core 12 cavalry; core 15 sohei morale; reinforcement 8 saku",
    ),
    "messenger, lower case": (
        """привет! играю за маруяму
        ядро
        конница 10
        конница тяж 6 + снаряга
        аркебузиры 20 шт
        каро Масакагэ
        усиление
        сохеи 10""",
        "maruyama: core 10 cavalry; core 6 heavy_cavalry equipment; core 20 ashigaru_arquebus;"
        "core Масакагэ karo; reinforcement 10 sohei",
    ),
    "messenger, emoji": (
        """🏯 Клан Учида 🏯
        ⚔️ ЯДРО ⚔️
        🐎 Конница ×12 (мастерство)
        🏹 Самураи-лучники ×10
        👤 Гунси — Кансукэ
        🛡 УСИЛЕНИЕ 🛡
        🔫 Аркебузиры ×10""",
        "uchida: core 12 cavalry mastery; core 10 samurai_bow; core Кансукэ gunshi; reinforcement 10 ashigaru_arquebus",
    ),
    "Russian, spelled out": (
        """Хаяси
        Основа:
        Два отряда по двадцать асигару с луками
        Ядро:
        Первый отряд: десять всадников
        Второй отряд: пятнадцать монахов, без улучшений
        Усиление:
        Шесть щитов татэ""",
        "hayashi: base 20 ashigaru_bow; base 20 ashigaru_bow; core 10 cavalry; core 15 sohei; reinforcement 6 tate",
    ),
    "Russian, a block for each unit": (
        """Клан — Учида
        ЯДРО

        Отряд 1
        Конница
        Количество: 12
        Улучшения: мастерство, боевой дух
        Стоимость: 49

        Отряд 2
        Асигару
        Оружие: луки
        Количество: 15
        Улучшения: нет""",
        "uchida: core 12 cavalry mastery morale; core 15 ashigaru_bow",
    ),
    "Russian staff with rolls": (
        """Клан Маруяма
        Ядро
        10 конницы
        Персонажи:
        Нобутора (каро) 4/2/3/1/0/2
        Тиё (онна-бугэйся) - самурай-дайсё
        Горо и Дзиро — асигару-дайсё
        Кэн, верность: гунси""",
        "maruyama: core 10 cavalry; core Нобутора karo rolled; core Тиё samurai_daisho onna;"
        "core Горо ashigaru_daisho; core Дзиро ashigaru_daisho; core Кэн gunshi loyal",
    ),
    "Russian, sums under each part": (
        """Ростер на 1 игру, Кавагути
        Ядро
        1. Самураи (копья) — 20 чел. — 41 очко
        2. Конница — 10 чел. — 31 очко
        Итого ядро: 72 из 200
        Резерв (усиление)
        1. Сохэи — 8 чел. — 21 очко
        Всего: 72 + 21 = 93""",
        "kawaguchi: core 20 samurai_spear; core 10 cavalry; reinforcement 8 sohei",
    ),
    "Russian, parts on one line each": (
        """Клан: Хаяси
        База: 20 асигару с копьями, 20 асигару с луками, 20 самураев с копьями, 20 самураев с луками
        Ядро: 10 конницы (мораль), 12 сохэев, 10 саку
        Усиление: 8 тяжелой конницы""",
        "hayashi: base 20 ashigaru_spear; base 20 ashigaru_bow; base 20 samurai_spear; base 20 samurai_bow;"
        "core 10 cavalry morale; core 12 sohei; core 10 saku; reinforcement 8 heavy_cavalry",
    ),
    "a chat's export": (
        """12.03.2026, 19:02 - Иван: клан хаяси
        12.03.2026, 19:03 - Иван: ядро:
        12.03.2026, 19:03 - Иван: 1-й отряд - 12 конницы с дисциплиной, без морали
        12.03.2026, 19:04 - Иван: 2-й отряд - 10 аркебузиров""",
        "hayashi: core 12 cavalry discipline; core 10 ashigaru_arquebus",
    ),
    "an office over its holders": (
        """Учида
        Ядро
        Каро:
        Сабуро
        Самурай-дайсё:
        - Горо
        - Дзиро (разведка)
        10 конницы""",
        "uchida: core Сабуро karo; core Горо samurai_daisho; core Дзиро samurai_daisho scouting; core 10 cavalry",
    ),
    "another builder, with dashes": (
        """=== Storm of Kai ===
        Faction: Uchida
        250 pts

        -- Core units --
        Cavalry (12) - 37 pts
        Heavy Cavalry (6) - 29 pts
          - Equipment
        Samurai Archers (10) - 21 pts

        -- Reinforcements --
        Sohei (10) - 26 pts

        Created with Muster Maker v2.1
        https://example.org/list/48213""",
        "uchida: core 12 cavalry; core 6 heavy_cavalry equipment; core 10 samurai_bow; reinforcement 10 sohei",
    ),
    "another builder, with brackets": (
        """++ Army Roster (Clan Kawaguchi) [106pts] ++
        + Core [85pts] +
        Karo [14pts]: Archery
        Samurai Spearmen [10] [25pts]: Morale
        Cavalry [15] [46pts]
        + Reinforcement [21pts] +
        Sohei [8] [21pts]
        ++ Total: [106pts] ++
        Generated by ListForge""",
        "kawaguchi: core ? karo archery; core 10 samurai_spear morale; core 15 cavalry; reinforcement 8 sohei",
    ),
    "Markdown with nested bullets": (
        """# My Hayashi list
        ## Core (74/200)
        * **10x Cavalry** - 31pts
        * **12x Sohei** - 43pts
            * Equipment (+6)
            * Morale (+6)
        ## Reinforcement (7/50)
        * **12x Ashigaru** (bows) - 7pts""",
        "hayashi: core 10 cavalry; core 12 sohei equipment morale; reinforcement 12 ashigaru_bow",
    ),
    "counts on the next line": (
        """Maruyama clan
        CORE FORCE
        Cavalry
        10 figures
        31 points
        Samurai with bows
        x15
        +1 mastery
        REINFORCEMENTS FOR GAME ONE
        Arquebusiers
        12""",
        "maruyama: core 10 cavalry; core 15 samurai_bow mastery; reinforcement 12 ashigaru_arquebus",
    ),
    "English, spelled out": (
        """Here is my Uchida army for Saturday
        Core:
        Two units of ten cavalry
        One unit of twelve sohei with morale and discipline
        Reinforcements:
        eight heavy cavalry, no upgrades""",
        "uchida: core 10 cavalry; core 10 cavalry; core 12 sohei morale discipline; reinforcement 8 heavy_cavalry",
    ),
    "points first": (
        """Clan Hayashi
        Core
        31 pts - 10 Cavalry
        16 pts - 15 Arquebusiers
        8 pts - Saburo, Karo
        Reinforcement
        1.5 pts - 6 Tate""",
        "hayashi: core 10 cavalry; core 15 ashigaru_arquebus; core Saburo karo; reinforcement 6 tate",
    ),
    "dotted leaders": (
        """KAWAGUCHI - 250 POINTS
        Core
        20 Samurai, spears, steadfast ........ 41
        10 Cavalry ........................... 31
        Core subtotal ........................ 72
        Reinforcement
        10 Sohei ............................. 26""",
        "kawaguchi: core 20 samurai_spear; core 10 cavalry; reinforcement 10 sohei",
    ),
    "a part on each line": (
        """Hayashi vs Uchida, round 2
        [Base] 20 ashigaru archers
        [Core] 10 cavalry +mastery
        [Core] Jiro - gunshi, +1 tactics
        [Reinforcement] 5 heavy cavalry""",
        "hayashi: base 20 ashigaru_bow; core 10 cavalry mastery; core Jiro gunshi tactics;"
        "reinforcement 5 heavy_cavalry",
    ),
    "French forum": (
        """Ma liste Uchida pour samedi
        Noyau de l'armée (200 pts) :
        - Unité 1 : 12 cavaliers, sans moral (37 pts)
        - Unité 2 : 10 samouraïs avec arcs + maîtrise (21 + 4 = 25 pts)
        - Karo : Saburo
        Renforts (50 pts) :
        - 2 unités de 10 ashigaru lanciers""",
        "uchida: core 12 cavalry; core 10 samurai_bow mastery; core Saburo karo;"
        "reinforcement 10 ashigaru_spear; reinforcement 10 ashigaru_spear",
    ),
    "French, spelled out": (
        """Armée du clan Maruyama
        NOYAU
        Première unité : dix cavaliers lourds
        Deuxième unité : dix-huit arquebusiers (discipline)
        Samurai-daisho : Goro et Jiro
        RENFORT
        douze moines""",
        "maruyama: core 10 heavy_cavalry; core 18 ashigaru_arquebus discipline; core Goro samurai_daisho;"
        "core Jiro samurai_daisho; reinforcement 12 sohei",
    ),
    "French spreadsheet": (
        """Liste Kawaguchi;;;;
        Unité;Arme;Effectif;Options;Coût
        Base;;;;
        Ashigaru;lances;20;-;0
        Samouraïs;arcs;20;moral;8
        Noyau;;;;
        Cavalerie;;10;aucune;31
        Sous-total;;;;39
        Renforts;;;;
        Sohei;;8;équipement + moral;29""",
        "kawaguchi: base 20 ashigaru_spear; base 20 samurai_bow morale; core 10 cavalry;"
        "reinforcement 8 sohei equipment morale",
    ),
    "pasted from a spreadsheet": (
        "Клан\tУчида\n\n№\tОтряд\tКол-во\tЦена за фигурку\tУсиления\tИтого\nЯдро\n"
        "1\tКонница\t12\t3\tмораль\t43\n2\tСамураи с луками\t10\t2\t\t21\n"
        "Усиление\n3\tСохэи\t8\t2,5\t—\t21\n\tИтого\t30\t\t\t85",
        "uchida: core 12 cavalry morale; core 10 samurai_bow; reinforcement 8 sohei",
    ),
    "a header under each part": (
        """Hayashi,,
        CORE,,
        Troop,Qty,Bonuses
        Cavalry,10,mastery
        Sohei,12,
        ,,
        REINFORCEMENT,,
        Troop,Qty,Bonuses
        Ashigaru archers,12,morale""",
        "hayashi: core 10 cavalry mastery; core 12 sohei; reinforcement 12 ashigaru_bow morale",
    ),
    "units, then a table of the staff": (
        """Клан: Маруяма;;;
        Часть;Род войск;Фигурок;Мораль
        Ядро;Конница;10;+
        ;Сохэй;12;
        ;;;
        Часть;Имя;Должность;Накидка
        Ядро;Сабуро;Каро;4/2/3/1/0/2
        Усиление;Тиё (онна-бугэйся);Гунси;""",
        "maruyama: core 10 cavalry morale; core 12 sohei; core Сабуро karo rolled; reinforcement Тиё gunshi onna",
    ),
    "a Markdown table with headings": (
        """**Uchida, 250 pts**

        | Unit | Size | Extras | Pts |
        |:--|--:|:--|--:|
        | **Core** | | | |
        | Cavalry | 12 | no morale | 37 |
        | Karo | 1 | scouting | 14 |
        | **Reinforcement** | | | |
        | Arquebusiers | 10 | discipline (2) | 13 |""",
        "uchida: core 12 cavalry; core ? karo scouting; reinforcement 10 ashigaru_arquebus discipline",
    ),
    "a table without a header": (
        "Hayashi\nCore\tCavalry\t10\t31\nCore\tSohei\t12\tMorale\t37\nReinforcement\tSamurai archers\t8\t17",
        "hayashi: core 10 cavalry; core 12 sohei morale; reinforcement 8 samurai_bow",
    ),
    "troops over their weapons": (
        """Клан Хаяси
        База
        Асигару: 20 с копьями, 20 с луками
        Самураи: 20 с копьями и 20 с луками""",
        "hayashi: base 20 ashigaru_spear; base 20 ashigaru_bow; base 20 samurai_spear; base 20 samurai_bow",
    ),
    "names over their units": (
        """Uchida
        Core
        "Red Devils"
        12 cavalry, mastery
        "Bell"
        10 sohei""",
        "uchida: core 12 cavalry mastery; core 10 sohei",
    ),
    "a count after a colon": (
        """clan = kawaguchi
        core
        samurai spears: 20
        ashigaru archers: 15 (morale)
        heavy cavalry: 5
        saku: 12""",
        "kawaguchi: core 20 samurai_spear; core 15 ashigaru_bow morale; core 5 heavy_cavalry; core 12 saku",
    ),
    "a leader on his unit's line": (
        """Учида
        Ядро
        12 конницы, командир Горо (самурай-дайсё)
        10 сохэев""",
        "uchida: core 12 cavalry; core Горо samurai_daisho; core 10 sohei",
    ),
    "a post with talk around it": (
        """Всем привет, выкладываю состав за Кавагути.
        База (40 фигур):
        1 отряд: 20 асигару, яри
        2 отряд: 20 асигару, юми (дисциплина +1)
        Ядро (итого 77,5):
        3 отряд: 10 конницы (30+1), снаряжение (4)
        4 отряд: 15 сохэев — 38,5
        Татимоти — Рэнмару""",
        "kawaguchi: base 20 ashigaru_spear; base 20 ashigaru_bow discipline; core 10 cavalry equipment;"
        "core 15 sohei; core Рэнмару tachimochi",
    ),
    "slashes between the words": (
        """HAYASHI
        // CORE //
        Wind / Cavalry / 12 / morale / 43
        Owls / Ashigaru bows / 20 / - / 11""",
        "hayashi: core 12 cavalry morale; core 20 ashigaru_bow",
    ),
    "bars without a header": (
        """Клан Учида
        Ядро
        Ветер | конница | 12 | мораль
        Колокол | сохэи | 10 |""",
        "uchida: core 12 cavalry morale; core 10 sohei",
    ),
    "a sheet with a column for each characteristic": (
        """Clan,Maruyama,,,,,,,
        Part,Name,Office,Command,Tactics,Swordsmanship,Valour,Cunning,Vigour
        Core,Saburo,Karo,4,2,3,1,0,2
        Gift of the clan,Goro,Tachimochi,,,,,,""",
        "maruyama: core Saburo karo rolled; clan Goro tachimochi",
    ),
    "French, the staff first": (
        """Clan : Hayashi (archers)
        État-major du noyau :
        Gunshi : Kansuke, reconnaissance
        Troupes du noyau :
        15 x Arquebusiers [16]
        Cavalerie lourde x 6 (+ équipement)
        Total noyau : 58 / 200""",
        "hayashi: core Kansuke gunshi scouting; core 15 ashigaru_arquebus; core 6 heavy_cavalry equipment",
    ),
    "letters before the units": (
        """Uchida
        Part 2: Core
        a) 10 cavalry
        b) 12 sohei w/ morale
        Part 3: Reinforcements
        a) 10 teppo""",
        "uchida: core 10 cavalry; core 12 sohei morale; reinforcement 10 ashigaru_arquebus",
    ),
    "a price for each figure": (
        """Клан;Хаяси;;;
        Наименование;Количество, шт.;Цена;Улучшения;Стоимость
        Ядро;;;;
        Конница;10;3;;31
        Сохэй;12;2,5;боевой дух;37
        Заборы саку;8;0,25;;2
        ИТОГО;;;;70""",
        "hayashi: core 10 cavalry; core 12 sohei morale; core 8 saku",
    ),
    "a messenger's bold and italics": (
        """*Маруяма*
        _Ядро_
        • конница — 10 чел, +мастерство
        • лучники-самураи — 10 чел
        *Усиление*
        • саку — 12 шт""",
        "maruyama: core 10 cavalry mastery; core 10 samurai_bow; reinforcement 12 saku",
    ),
}


def meant(text):
    clan, _colon, entries = text.partition(": ")
    return clan, sorted(entry.strip() for entry in entries.split(";"))


def said(army, text):
    """An army in the words above. A name that the text does not have was assigned."""
    entries = [" ".join([one.part, str(one.figures), one.troop, *one.upgrades]) for one in army.units]
    entries += [f"{part} {count} {key}" for part, works in army.works for key, count in works.items()]
    for one in army.characters:
        marks = [mark for mark, has in (("onna", one.onna_bugeisha), ("rolled", one.rolled)) if has]
        name = one.name if one.name in text else "?"
        entries.append(" ".join([one.part, name, str(one.office), *one.traits, *one.skills, *one.raises, *marks]))
    return army.clan, sorted(entries)
