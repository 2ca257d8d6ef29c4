"""Every route and method, and who may use it. test_permissions.py tries them all."""

import json

from .armies import army_file
from .factories import PASSWORD

PEOPLE = ("owner", "ally", "rival", "organiser", "playing organiser", "stranger", "signed out")

# One letter for each of PEOPLE. y: let in, though a rule may still refuse. f: 403. -: 404. s: asked to sign in.
ANYONE = "yyyyyyy"
SIGNED_IN = "yyyyyys"
MEMBERS = "yyyyy-s"
ORGANISERS = "fffyy-s"
OWN_THING = "y-----s"
# An army's routes. An organiser who also plays has not opened the roster.
OWNER = "y--f--s"
SEES_DRAFT = "y--y--s"
SEES_STATUS = "y--yy-s"
TOOL = "f--yy-s"
TOOL_WITH_SIGHT = "f--yf-s"
REFEREE = "fffyf-s"
SHEET_KEEPER = "f--y--s"
PLAYERS = "yyyff-s"
AUTHOR = "yffff-s"
AUTHOR_OR_ORGANISER = "yffyy-s"

CREDENTIALS = {"username": "kenji", "password": PASSWORD}
MINE = {"password": PASSWORD}
NEW_USER = {"username": "new", "password": PASSWORD}
PROBLEM = {"code": "unit_too_large", "subject": "unit:5"}
LIST = {"text": "Clan: Uchida\nCore\n10 cavalry"}
TIME = {"starts": "2999-01-01T18:00:00Z"}
WINNER = {"winner": 0}
# It stands for a picture, sent as a form's file.
UPLOAD = "upload"
ACTION = {"do": "contest"}
DUEL = {"system": "roll_and_keep", "fighters": [{"name": "A", "side": 0}, {"name": "B", "side": 1}]}


def pages(who, *names):
    return {(name, "GET"): (who, None) for name in names}


def forms(who, *names):
    return pages(who, *names) | {(name, "POST"): (who, {}) for name in names}


def posts(who, *names, **bodies):
    return {(name, "POST"): (who, body) for name, body in ({name: {} for name in names} | bodies).items()}


# A body's "{army_id}" and the like stand for the ids of the test's campaign.
PAGES = {
    **pages(ANYONE, "home", "health", "rules", "armies", "campaigns", "shared_army", "public_campaign", "join"),
    **pages(ANYONE, "manifest", "service_worker", "shared_export", "shared_export_page"),
    **pages(ANYONE, "robots"),
    **forms(ANYONE, "forgotten_password", "reset_password"),
    **forms(SIGNED_IN, "change_password", "set_email", "delete_account"),
    **pages(SIGNED_IN, "own_data"),
    **forms(ANYONE, "sign_up", "sign_in", "import"),
    **pages(SEES_DRAFT, "export", "export_page", "table"),
    **forms(OWNER, "import_into"),
    **pages(MEMBERS, "chronicle_papers", "standings_file"),
    **pages(ORGANISERS, "round_papers", "round_papers_with_progress", "armies_archive"),
    **posts(ANYONE, join={"clan": "uchida"}, set_language={"language": "ru"}, start_army={"clan": "uchida"}),
    **forms(SIGNED_IN, "account", "collection", "found_campaign", "accept_challenge"),
    **posts(SIGNED_IN, "sign_out"),
    **posts(OWN_THING, "revoke_token"),
    **pages(SEES_DRAFT, "army", "print_army", "army_rules"),
    **posts(SEES_DRAFT, "duplicate_army"),
    **posts(OWNER, "edit_army", "share_army", "withdraw", "challenge", shelve_army={"shelf": "archived"}),
    **pages(MEMBERS, "army_history"),
    **pages(SEES_DRAFT, "compare"),
    **forms(SEES_STATUS, "submit"),
    **posts(SEES_STATUS, "leave", "resume"),
    **forms(TOOL, "return_roster", "reopen_lock"),
    **posts(TOOL, "open_roster", "switch_hand_over"),
    **forms(TOOL_WITH_SIGHT, "waive", "table_dice", "adjust_limits", "correct_roll"),
    **posts(TOOL_WITH_SIGHT, "roll", "working_copy", unwaive={"code": "a", "subject": "b"}),
    # It is for working copies only.
    **forms("---f--s", "apply_copy"),
    **pages(MEMBERS, "battle", "campaign", "standings", "chronicle", "campaign_posts", "campaign_rules", "round"),
    **forms(MEMBERS, "report_result", "describe_battle"),
    **posts(MEMBERS, "start_battle"),
    **forms(ORGANISERS, "record_battle", "forfeit", "correct_result", "cancel_battle"),
    **pages(ORGANISERS, "manage_campaign"),
    **forms(ORGANISERS, "edit_rules", "campaign_settings", "add_organiser", "keep_army", "adopt_army", "award"),
    **forms(ORGANISERS, "new_round", "describe_round", "plan_battle", "swap_armies", "pair_again"),
    **posts(ORGANISERS, "take_back_round"),
    **posts(ORGANISERS, "call_off", "switch_invite", "switch_public", "end_campaign", "publish_round", "discard_round"),
    **posts(ORGANISERS, set_organiser={"username": "kenji"}, set_bye={"army": "{army_id}"}),
    **pages(ANYONE, "referee", "odds"),
    **forms(ANYONE, "new_encounter", "calculator"),
    **pages(MEMBERS, "encounter", "house"),
    **pages(REFEREE, "forecast"),
    **forms(REFEREE, "battle_encounter", "starting_sheet", "set_numbers"),
    **posts(REFEREE, "run_encounter", "step_back", "overrule", "accept_outcome", "discard_encounter"),
    **posts(REFEREE, move={"action": json.dumps(ACTION)}, declare=WINNER),
    **forms(ORGANISERS, "house_table", "pass_days"),
    **posts(ORGANISERS, pick_system={"system": ""}, reset_table={"system": "percentile"}),
    **pages(SEES_DRAFT, "sheets"),
    **forms(SHEET_KEEPER, "edit_sheet", "upkeep"),
    **pages(MEMBERS, "scenarios", "scenario", "plans", "plans_pdf"),
    **forms(ORGANISERS, "new_scenario", "edit_scenario", "scenario_picture", "choose_scenario"),
    **posts(ORGANISERS, "remove_scenario", "remove_scenario_picture"),
    **pages(SEES_DRAFT, "plan"),
    **posts(OWNER, edit_plan={"edit": '{"orders": "x"}'}, start_plan_from={"source": "proposal"}),
    **posts(SEES_STATUS, "deploy", "seal_plan"),
    **forms(TOOL, "scouting_die"),
    **posts(TOOL, "open_plan"),
    **pages(MEMBERS, "map", "map_png", "province"),
    **pages(ORGANISERS, "teams"),
    **forms(ORGANISERS, "new_team", "edit_team", "set_up_map", "map_picture", "draw_map", "cede", "edit_province"),
    **forms(ORGANISERS, "orders_deadline"),
    **forms(ORGANISERS, "rewards", "give_gift", "battle_claims"),
    **posts(ORGANISERS, "clan_teams", "remove_team", "switch_map_off", "remove_map_picture", "take_gift_back"),
    **posts(ORGANISERS, "suit_scenarios"),
    **pages(SEES_DRAFT, "orders"),
    **posts(OWNER, "orders", "show_team"),
    **pages(MEMBERS, "story", "book", "army_photos"),
    **pages(ANYONE, "public_map"),
    **forms(MEMBERS, "campaign_photos", "battle_photos"),
    **posts(AUTHOR_OR_ORGANISER, "army_photos", "remove_photo", "remove_report"),
    **forms(AUTHOR_OR_ORGANISER, "edit_photo"),
    **forms(AUTHOR, "write_report"),
    **forms(ORGANISERS, "edit_front", "write_dispatch", "next_season"),
    **posts(ORGANISERS, "applicant"),
    **forms(SIGNED_IN, "public_ask"),
    **pages(SIGNED_IN, "seasons"),
    **posts(SIGNED_IN, "turn_down", "switch_calendar"),
    **forms(PLAYERS, "propose_times"),
    **posts(PLAYERS, accept_time=TIME),
    **pages(SIGNED_IN, "calendar"),
    **pages(ANYONE, "calendar_feed"),
    **pages(SIGNED_IN, "notices", "own_channels"),
    **forms(SIGNED_IN, "notices_by_mail"),
    **posts(SIGNED_IN, "link_telegram"),
    **forms(ANYONE, "confirm_email", "unsubscribe"),
    **pages(ORGANISERS, "channels"),
    **forms(ORGANISERS, "add_webhook"),
    **posts(ORGANISERS, "remind", "add_group", "test_channel", "channel_locale", "remove_channel"),
}

API = {
    **pages(ANYONE, "schema", "docs", "rules", "shared", "public"),
    **posts(ANYONE, accounts=NEW_USER, tokens=CREDENTIALS, validate=army_file()),
    **pages(SIGNED_IN, "me", "tokens", "armies", "campaigns", "friendlies", "invitation"),
    **posts(SIGNED_IN, armies=army_file(), start_army={"clan": "uchida"}, campaigns={"name": "x"}),
    **posts(SIGNED_IN, friendlies={"challenge": "{challenge}", "army": "{own_army}"}),
    **posts(
        ANYONE, forgotten_password={"username": "x"}, reset_password={"token": "{reset}", "new_password": PASSWORD}
    ),
    **pages(SIGNED_IN, "own_data"),
    **posts(SIGNED_IN, change_password={**MINE, "new_password": PASSWORD}, set_email={**MINE, "email": ""}),
    **posts(SIGNED_IN, delete_account=MINE),
    ("token", "DELETE"): (OWN_THING, None),
    **pages(SEES_DRAFT, "army", "advice", "army_rules", "changes", "muster", "compare"),
    **pages(SIGNED_IN, "collection"),
    ("collection", "PUT"): (SIGNED_IN, {"troops": {"cavalry": 12}}),
    **posts(SEES_DRAFT, "duplicate", characters={"part": "reinforcement"}, fill={"budget": "reinforcement"}),
    ("army", "PUT"): (OWNER, army_file()),
    ("army", "DELETE"): (OWNER, None),
    **posts(OWNER, "archive", "restore", "undo", "redo", "share", "withdraw", "challenge"),
    **posts(OWNER, edits={"op": "change_army", "set": {"name": "x"}}),
    **pages(MEMBERS, "history", "chronicle_papers", "standings_file"),
    **pages(ANYONE, "shared_export"),
    **pages(SEES_DRAFT, "export", "table"),
    **posts(SEES_DRAFT, table={"counters": {}}),
    **posts(SIGNED_IN, **{"import": LIST}),
    **posts(OWNER, import_into=LIST),
    **pages(ORGANISERS, "round_papers", "armies_archive"),
    **pages(SEES_STATUS, "status"),
    **posts(SEES_STATUS, "submit", "leave", "resume"),
    **posts(TOOL, "open", "hand_over", **{"return": {"comment": "x"}}),
    **posts(TOOL_WITH_SIGHT, "roll", "working-copy", waive={**PROBLEM, "reason": "x"}, unwaive=PROBLEM),
    **pages(MEMBERS, "battle", "campaign", "round", "campaign_entries", "campaign_rounds", "campaign_battles"),
    **pages(MEMBERS, "campaign_standings", "campaign_chronicle", "campaign_rules", "campaign_posts"),
    **pages(SEES_DRAFT, "battle_roster"),
    **posts(MEMBERS, "battle_start", "battle_details", battle_result=WINNER, campaign_entries={"clan": "uchida"}),
    **posts(ORGANISERS, battle_record={**WINNER, "date": "2026-01-01"}, battle_forfeit=WINNER),
    **posts(ORGANISERS, "battle_double_forfeit", "round_take_back", round_pair={"pairing": "swiss"}),
    ("battle", "DELETE"): (ORGANISERS, None),
    ("round", "DELETE"): (ORGANISERS, None),
    **posts(ORGANISERS, "campaign_rounds", "campaign_settings", "campaign_invite", "campaign_public", "campaign_end"),
    **posts(
        ORGANISERS,
        "round_details",
        "round_publish",
        round_swap={"one": "{army_id}", "other": "{own_army}"},
        round_bye={"army": "{army_id}"},
        campaign_kept={"player": "x", "clan": "uchida"},
        campaign_organisers={"username": "kenji"},
        campaign_battles={"sides": [["{army_id}"], ["{army_id}"]]},
        campaign_awards={"army": "{army_id}", "points": 1, "reason": "x"},
        campaign_rules={"rulings": {"base_unit_fee": True}, "preview": True},
        campaign_corrections={"kind": "limits", "army": "{army_id}", "adjustments": {"core": -190}, "reason": "x"},
    ),
    **pages(ANYONE, "odds", "system"),
    **posts(ANYONE, calculator={"question": {}, "dice": [50]}),
    **pages(SIGNED_IN, "encounters"),
    **posts(SIGNED_IN, encounters=DUEL),
    **pages(MEMBERS, "encounter", "battle_encounters", "house"),
    **pages(REFEREE, "forecast"),
    ("encounter", "DELETE"): (REFEREE, None),
    **posts(
        REFEREE,
        *("battle_encounters", "encounter_run", "encounter_back", "encounter_overrule", "encounter_accept"),
        encounter_steps={"action": ACTION},
        encounter_adjust={"who": 0, "name": "wounds", "value": 1},
        encounter_declare=WINNER,
        encounter_sheet={"who": 0, "set": {}},
    ),
    **posts(ORGANISERS, pick_system={"system": None}, house_tables={"system": "percentile", "set": {}, "reset": []}),
    **posts(ORGANISERS, pass_days={"days": 1}),
    **pages(SEES_DRAFT, "sheets"),
    **posts(SHEET_KEEPER, "upkeep", sheets={"character": None, "set": {}}),
    **pages(ANYONE, "house_scenarios"),
    **pages(MEMBERS, "scenarios", "scenario", "battle_scenario", "picture", "plans_pdf"),
    **posts(ORGANISERS, scenarios={"name": "x"}, scenario_picture=UPLOAD),
    ("scenario", "PUT"): (ORGANISERS, {"name": "x"}),
    ("scenario", "DELETE"): (ORGANISERS, None),
    ("scenario_picture", "DELETE"): (ORGANISERS, None),
    **pages(SEES_DRAFT, "plan"),
    ("plan", "PUT"): (OWNER, {}),
    **posts(OWNER, plan_edits={"orders": "x"}, plan_start_from={"source": "last"}),
    **posts(SEES_STATUS, "plan_deploy", "plan_seal"),
    **posts(TOOL, "plan_open", plan_die={"die": 6}),
    **pages(MEMBERS, "teams", "map", "map_png", "province", "drawing", "gifts"),
    **posts(ORGANISERS, "clan_teams", "round_suit_scenarios", teams={"name": "x"}, team={"name": "x"}),
    **posts(ORGANISERS, map={"provinces": ["omi"]}, province={"name": "x", "koku": 1}, map_picture=UPLOAD),
    **posts(
        ORGANISERS,
        orders_deadline={"deadline": "2999-03-01T18:00:00Z"},
        cessions={"army": "{army_id}", "provinces": ["omi"], "reason": "x"},
        gifts={"armies": ["{army_id}"], "points": 1, "reason": "x"},
    ),
    ("drawing", "PUT"): (ORGANISERS, {"provinces": []}),
    **{(name, "DELETE"): (ORGANISERS, None) for name in ("team", "map", "map_picture", "gift")},
    **pages(ORGANISERS, "campaign_orders"),
    **pages(SEES_DRAFT, "orders"),
    **posts(OWNER, "show_team", orders={"provinces": ["omi"], "round": 2}),
    **pages(MEMBERS, "story", "book", "ending", "reports", "army_photos", "battle_photos", "campaign_photos"),
    **pages(ANYONE, "public_story", "public_picture", "club"),
    **posts(MEMBERS, campaign_photos=UPLOAD, battle_photos=UPLOAD),
    **posts(AUTHOR_OR_ORGANISER, army_photos=UPLOAD, photo={"caption": "x"}),
    ("photo", "DELETE"): (AUTHOR_OR_ORGANISER, None),
    ("report", "PUT"): (AUTHOR, {"text": "x", "honour": None}),
    ("report", "DELETE"): (AUTHOR_OR_ORGANISER, None),
    **posts(ORGANISERS, front={"introduction": "x"}, dispatch={"text": "x"}, next_season={"name": "x"}),
    **pages(ORGANISERS, "applicants"),
    **posts(ORGANISERS, applicant={"accept": True}),
    **posts(SIGNED_IN, public_ask={"message": "x"}),
    **pages(SIGNED_IN, "seasons", "own_invitations"),
    ("own_invitation", "DELETE"): (SIGNED_IN, None),
    **posts(PLAYERS, propose_times={"times": [TIME["starts"]]}, accept_time=TIME),
    **forms(SIGNED_IN, "calendar"),
    ("calendar", "DELETE"): (SIGNED_IN, None),
    **pages(SIGNED_IN, "notices", "own_channels"),
    **forms(SIGNED_IN, "unread_notices"),
    **posts(SIGNED_IN, own_channels={"kind": "telegram"}),
    **posts(ANYONE, confirm_email={"token": "x"}, unsubscribe={"token": "x"}),
    **pages(ORGANISERS, "channels"),
    **posts(ORGANISERS, "remind", "test_channel", channels={"kind": "telegram"}),
    ("channel", "PUT"): (ORGANISERS, {}),
    ("channel", "DELETE"): (ORGANISERS, None),
}

MATRIX = PAGES | {(f"api:{name}", method): entry for (name, method), entry in API.items()}
