"""Each worked example is played out from its `given`, and must come to its whole `expect`."""

import json
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from battles.referee.fuzion.sheets import Drained, Sheet
from battles.referee.fuzion.state import Footing
from battles.referee.fuzion.tables import Tables, Weapon
from battles.referee.umpire import Barred

from .playing import rolls
from .test_fuzion import HIT, MISS, PLAIN, POST, act, fight, next_phase, offered
from .test_fuzion_upkeep import FAIL, ask, run

CASES = json.loads((Path(__file__).parent.parent / "files" / "fuzion.json").read_text(encoding="utf-8"))
PLAYERS = {}
LOCATED = Tables(hit_locations=True)


def plays(*ids):
    def register(function):
        PLAYERS.update(dict.fromkeys(ids, function))
        return function

    return register


def faces(total, count=3):
    return [(total + n) // count for n in range(count)]


def attack(engine, do, total, **fields):
    """The attack roll, with more dice at hand than any damage needs."""
    engine.umpire = type(engine.umpire)(None, [*faces(total), *[1] * 30])
    engine.take(engine.kinds.action(do=do, who=0, target=1, **fields))
    return rolls(engine.umpire.lines)


@plays("E01")
def sprint(given):
    return {"kmh": ask("march", move=given["metres_per_phase"] // 3).sprint_kmh}


@plays("E02")
def mixed_ground(given):
    stretches = [{"ground": name.replace("easy", "plain"), "metres": m} for name, m in given["metres"].items()]
    return {"terrain": ask("march", stretches=stretches).ground}


@plays("E03", "E04")
def bad_going(given):
    way = {"move": given["MOVE"], "stretches": [{"ground": given["terrain"]}]}
    dry, wet = ask("march", **way), ask("march", **way, weather=given["weather"])
    return {
        "factor": wet.speed_factor,
        "move_per_phase": wet.walk_metres,
        "move_per_round": wet.metres_a_round,
        "move_terrain_only": dry.walk_metres,
        "move_with_weather": wet.walk_metres,
        "run": wet.run_metres,
    }


@plays("E05")
def opposed(given):
    return {
        "DV": ask("opposed_roll", *HIT, their_characteristic=given["DEX"], their_skill=given["evade"]).difficulty_value
    }


@plays("E06")
def entangle(given):
    made = attack(fight(tables=LOCATED), "entangle", 10, location=given["location"])[0]
    return {"attack_modifier": dict(made.terms)["called_shot"]}


@plays("E07")
def escape(given):
    engine = fight(*(Sheet(strength=given[n]["STR"], athletics=given[n]["athletics"]) for n in ("holder", "captive")))
    act(engine, "grab", *HIT)
    made = rolls(act(engine, "escape", *MISS, who=1))[0]
    captive, holder = made.total - sum(MISS), made.target - 10
    return {"captive_AV": captive, "holder_AV": holder, "holder_lead": holder - captive}


@plays("E08")
def called_punch(given):
    engine = fight(Sheet(reflexes=given["REF"], unarmed_skill=given["skill"]), POST.but(weapon=None), tables=LOCATED)
    made = attack(engine, "punch", given["roll"], location="arm")[0]
    return {"AT": made.total, "unmodified_AT": made.total - dict(made.terms)["called_shot"]}


@plays("E09")
def tie(given):
    made = attack(fight(PLAIN, POST.but(dexterity=given["DEX"], evade=given["evade"])), "strike", given["AT"] - 6)[0]
    return {"DV": made.target, "hit": made.success}


@plays("E10")
def padded(given):
    tables = Tables(light_armour={"killing_defence": given["KD"]})
    engine = fight(Sheet(weapon="staff", strength=3), Sheet(constitution=1), tables=tables)
    act(engine, "strike", *HIT, *[4] * given["DC"])
    return {"extra_stun_stopped": 4 * given["DC"] - given["KD"] - engine.sheet_after(1).stun_lost}


@plays("E11")
def fast_draw(given):
    # The example gives the host's defence as a finished figure, which these scores make up.
    host = POST.but(dexterity=given["defender_REF"], evade=given["defender_athletics"])
    guest = Sheet(reflexes=given["REF"], iaijutsu=given["iaijutsu"])
    engine = fight(guest, host, first_side=Footing(sheathed=True), second_side=Footing(surprised=True))
    made = attack(engine, "draw_and_attack", given["roll"])[0]
    terms = dict(made.terms)
    return {
        "unmodified_AT": made.total - terms["surprise"],
        "draw_penalty": terms.get("manoeuvre", 0),
        "AT": made.total,
        "DV": made.target,
        "hit": made.success,
    }


@plays("E12")
def sword_damage(given):
    engine = fight(Sheet(strength=3), POST)
    act(engine, "strike", *HIT, *given["dice"])
    return {"damage": engine.sheet_after(1).hits_lost}


@plays("E13")
def unarmed(given):
    sheet = Sheet(strength=given["STR"])
    return {f"{do}_DC": len(attack(fight(sheet, POST), do, 17)[1].faces) for do in ("punch", "kick")}


@plays("E14", "E15", "E16")
def strength_and_weapon(given):
    tables = Tables(katana=Weapon(damage_class=given["weapon_DC"], least_strength=given["STR_min"]))
    made, damage = attack(fight(Sheet(strength=given["STR"]), POST, tables=tables), "strike", 17)
    return {
        "DC": len(damage.faces),
        "DC_change": len(damage.faces) - given["weapon_DC"],
        "DC_cap": ask("weapon_in_hand", tables=tables).most_damage_class,
        "REF_modifier": dict(made.terms).get("too_heavy", 0),
    }


@plays("E17")
def death(given):
    engine = fight(PLAIN, Sheet(body=given["BODY"]))
    for hits in range(0, -40, -1):
        engine.adjust(1, "hits", hits)
        if engine.sheet_after(1).dead:
            return {"dead_at_hits": hits}


@plays("E18")
def stunning_blow(given):
    engine = fight(PLAIN, Sheet(constitution=given["CON"], armour=None))
    stopped = act(engine, "punch", *HIT, *faces(given["stun_damage"], 4))[-1].values["stopped"]
    return {"SD": stopped, "stun_lost": engine.sheet_after(1).stun_lost, "hits_lost": engine.sheet_after(1).hits_lost}


@plays("E19")
def holed_boat(given):
    bow = ask("bowshot", man_rating=given["MR"], strength=given["STR"])
    hit = ask("ship_damage", structure=given["hull_SDP"], damage=given["damage"], part="hull", below_waterline=True)
    return {
        "bow_DC": bow.damage_class,
        "meets_required_STR": bow.strong_enough,
        "percent_of_SDP": hit.percent_of_structure,
        "sinks": hit.sinks,
    }


@plays("E20")
def oars(given):
    hits = [ask("ship_damage", structure=100, damage=damage, part="oars") for damage in given["percent_of_SDP"]]
    return {"speed_factor": [hit.rowing_factor for hit in hits]}


@plays("E21")
def long_shot(given):
    archer = Sheet(missile="daikyu", man_rating=given["listed_range_m"] // 20, strength=5)
    return {"modifier": dict(attack(fight(archer, POST, distance=given["distance_m"]), "shoot", 10)[0].terms)["range"]}


@plays("E22")
def shuriken(given):
    engine = fight(Sheet(missile="shuriken", ammunition=given["thrown"]), POST.but(dexterity=given["DV"] - 12))
    return {"missiles_hitting": len(attack(engine, "shoot", given["AT"] - 6)) - 1}


@plays("E23")
def strong_bow(given):
    bow = ask("bowshot", man_rating=given["MR"], strength=given["STR"])
    return {"meets_required_STR": bow.strong_enough, "DC": bow.damage_class, "range_m": bow.listed_range}


@plays("E24")
def missed_shot(given):
    archer = Sheet(missile="daikyu", reflexes=given["REF"], archery=given["skill"])
    engine = fight(archer, Sheet(dexterity=given["target_DEX"], evade=given["target_evade"]), distance=30)
    made = attack(engine, "shoot", given["roll"])[0]
    return {"AT": made.total, "DV": made.target, "hit": made.success}


@plays("E25")
def blast(given):
    return {"damage": [ask("blast", damage_rolled=given["damage"], metres=m).damage for m in given["metres"]]}


@plays("E26")
def light_work(given):
    return {"END": ask("weapon_in_hand", strength=given["STR"], effort=given["STR_used"]).endurance_a_phase}


@plays("E27")
def three_efforts(given):
    engines = [fight(Sheet(strength=given["STR"], weapon="ono", armour=None), POST) for _ in given["STR_used"]]
    damage = [
        attack(engine, "strike", 17, effort=used)[1] for engine, used in zip(engines, given["STR_used"], strict=True)
    ]
    return {"DC": [len(made.faces) for made in damage], "END": [40 - e.state.fighters[0].endurance for e in engines]}


@plays("E28")
def rider(given):
    riders = {
        "sword": Sheet(weapon_skill=int("swords" in given["skills"])),
        "yari": Sheet(weapon="yari", weapon_skill=0),
    }
    return {
        name: "strike" in offered(fight(one, PLAIN, first_side=Footing(mounted=True))) for name, one in riders.items()
    }


@plays("E29", "E30", "E31", "E32")
def cold(given):
    shelter = "crude_shelter" if "crude shelter" in given["protection"] else None
    felt = ask(
        "cold", seed=0, grade=given["grade"], winter_clothing="winter clothing" in given["protection"], shelter=shelter
    )
    return {"effective_grade": felt.grade, "DC_per_hour": felt.damage_class}


@plays("E33")
def breath(given):
    held = ask("drowning", endurance=given["END"])
    return {"phases": held.phases_of_breath, "seconds": held.seconds_of_breath}


@plays("E34")
def slow_poison(given):
    sheet, minutes = ask("take_dose", *FAIL, substance="poison_mushroom"), []
    for minute in range(1, 2 * given["interval_min"] + 1):
        sheet, lines = run("pass_days", sheet=sheet, days=0, minutes=1, seed=0)
        minutes += [minute] * len(rolls(lines))
    return {"first_two_rolls_at_min": minutes}


@plays("E35")
def sleeping_drug(given):
    sheet = ask("take_dose", *FAIL, substance="sleeping_powder", own_damage_class=given["DC"])
    drowsy, lines = run("pass_days", 6, 6, 5, sheet=sheet, days=0, minutes=1)
    asleep = ask("pass_days", 1, 1, 1, sheet=drowsy, days=0, minutes=1)
    assert (drowsy.sleep_minutes, asleep.sleep_minutes) == (0, 6 * 120)
    lost = "Hits" if asleep.hits_lost else "Stun"
    return {"dice": rolls(lines)[0].pool, "deducted_from": lost, "asleep_at": 20 - asleep.stun_lost}


@plays("E36")
def stimulant(given):
    sheet, lines = run("take_dose", *FAIL, 5, 5, substance="stimulant", own_damage_class=given["DC"])
    engine = fight(sheet, PLAIN)
    gains = {
        "Stun": engine.state.fighters[0].stun - 20,
        "DEX": engine.scene.defence(0) - 16,
        "REF": sheet.current("reflexes") - 4,
    }
    return {"dice": rolls(lines)[-1].pool, "boosts": [name for name, gain in gains.items() if gain]}


@plays("E37")
def chin_doku(given):
    sheet = ask("take_dose", *FAIL, substance="chin_doku")
    made = rolls(run("pass_days", *[1] * 20, sheet=sheet, days=0, minutes=given["duration_min"] + 5)[1])
    return {"rolls": len(made), "dice_each": made[0].pool}


@plays("E38")
def snake_bite(given):
    lost = given["REF_and_DEX_lost"]
    sheets = [
        Sheet(strength=given["REC"] - 4, hits_lost=given["hits_lost"], drained=Drained(reflexes=lost, dexterity=lost))
    ]
    days = ask("healing_time", hits_lost=1).days
    for _ in range(3):
        sheets.append(ask("pass_days", sheet=sheets[-1], days=days))
    return {
        "period_days": days,
        "hits_regained": [sheets[n].hits_lost - sheets[n + 1].hits_lost for n in range(3)],
        "characteristic_regained_cumulative": [lost - sheet.drained.dexterity for sheet in sheets[1:]],
    }


@plays("E39")
def long_healing(given):
    return {"periods": ask("healing_time", hits_lost=given["hits_lost"], recovery=given["REC"]).periods}


@plays("E40")
def first_aid(given):
    return {"DV": rolls(run("stabilise", *HIT, sheet=Sheet(hits_lost=20 - given["hits"]))[1])[0].target}


@plays("E41")
def ki_pool(given):
    return {"ki": fight(Sheet(focus_ki=given["focus_ki"]), PLAIN).state.fighters[0].ki}


@plays("E42")
def ki_together(given):
    allowed = []
    for points in range(1, 10):
        with suppress(Barred):
            act(fight(Sheet(focus_ki=given["ki"]), PLAIN), "spend_ki", points=points)
            allowed.append(points)
    return {"allowed": allowed}


@plays("E43")
def sustained_ki(given):
    engine = fight(Sheet(focus_ki=given["ki"]), PLAIN, tables=Tables(campaign_level="historic"))
    act(engine, "focus", *HIT)
    result = {"bonus": [], "ki_left": [], "times_focused": 1}
    for points in given["spent"]:
        next_phase(engine)
        act(engine, "spend_ki", points=points)
        result["bonus"].append(dict(rolls(act(engine, "strike", *MISS))[0].terms)["ki"])
        result["ki_left"].append(engine.sheet_after(0).ki)
    return result


@plays("E44")
def bad_karma(given):
    engine = fight(Sheet(bad_karma=given["bad_karma"]), PLAIN)
    act(engine, "bad_karma")
    lines = act(engine, "strike")
    critical = any(line.code == "is_fumble" for line in lines)
    return {"roll": sum(rolls(lines)[0].faces), "critical": critical, "bad_karma_left": engine.sheet_after(0).bad_karma}


@plays("E45")
def two_studies(given):
    return {"time_multiplier": ask("training_time", study=given).weeks / ask("training_time").weeks}


@plays("E46")
def taught(given):
    study = {"teacher_skill": given["TL"], "teaching": given["TL"]}
    return {"weeks": ask("training_time", intelligence=given["INT"], new_level=given["new_level"], study=study).weeks}


def raised(ability, given):
    sheet = Sheet(experience=50, **{ability: given["from_level"]})
    after, lines = run("improve", sheet=sheet, ability=ability, levels=given["to_level"] - given["from_level"])
    return {
        "XP": 50 - after.experience,
        "XP_per_step": [line.values["cost"] for line in lines if "cost" in line.values],
    }


PLAYERS["E47"], PLAYERS["E48"] = partial(raised, "weapon_skill"), partial(raised, "reflexes")


@plays("E49")
def coins(given):
    bought = run("spend_experience", sheet=Sheet(experience=9, caste=given["caste"]), points=given["XP"])[1][-1]
    return {"coins": bought.values["count"], "coin": bought.terms["coin"].replace("_", "-")}


@plays("E50")
def rule_of_x(given):
    said = run("rule_of_x", sheet=Sheet(strength=given["STR"], reflexes=given["REF"]))[1][0].values
    assert said["x"] == given["X"]
    return {"max_skill": said["most"]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    result = PLAYERS[case["id"]](case["given"])
    assert {name: result[name] for name in case["expect"]} == case["expect"]
