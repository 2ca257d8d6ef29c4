"""The next step that a battle's page names, and the buttons that it offers."""

from django.urls import reverse
from django.utils.translation import gettext as _

from armybuilder.armies.access import Viewer
from armybuilder.armies.storage import ArmyState
from armybuilder.web.buttons import Button, Link, Tap

from ..battle_states import BattleState
from ..models import State
from ..plans.plan_states import PlanState, plans_in
from ..plans.schemas import visible_plans
from ..plans.wording import step_message
from ..scenarios.choosing import can_be_changed
from ..times import can_be_agreed


def next_step(battle_state: BattleState, own: list[ArmyState]) -> str:
    if not own:
        return ""
    if battle_state.disputed:
        return _("The result is disputed, and the organiser will decide.") if battle_state.battle.circle_id else ""
    if any(army_state.id in battle_state.claims for army_state in own):
        return _("Your result is saved. It is final when the other players confirm it, or the organiser decides.")
    if battle_state.claims:
        return _("A result has been entered. Confirm or dispute it, and enter your own dead.")
    if battle_state.battle.state == State.STARTED:
        for army_state in own:
            plan_state = PlanState(battle_state, army_state)
            if plan_state.step:
                return step_message(plan_state.step, plan_state.camp_only)
        return _("Fight the battle, then enter its result.")
    if battle_state.battle.state != State.PLANNED or battle_state.dropped_out or not battle_state.battle.circle_id:
        return ""
    for army_state in own:
        if army_state.in_battle:
            return ""
        if not army_state.army.submitted:
            return _("Prepare your roster for battle {number}, and submit it.").format(number=army_state.battle)
    if all(army_state.id in battle_state.ready for army_state in own):
        return _("You are ready. The battle starts when the others are, or the organiser says so.")
    return _("Your roster is submitted. At the table, say that you are ready.")


def battle_buttons(battle_state: BattleState, viewer: Viewer) -> list[Button]:
    battle = battle_state.battle
    own = battle_state.armies_of(viewer)
    if battle.state == State.CALLED_OFF:
        return []
    if not (own or viewer.organiser) or (battle.circle and battle.circle.ended):
        return _all_plans(battle_state, viewer)

    buttons: list[Button] = []
    if battle.state == State.PLANNED and battle.circle:
        buttons += _for_players_before(battle_state, own)
        if viewer.organiser:
            buttons += _for_organisers_before(battle_state, own)
    elif battle.state == State.STARTED:
        buttons += _during(battle_state, own, viewer)
    elif battle.state == State.FINISHED:
        buttons += _after(battle_state, own, viewer)

    buttons += _all_plans(battle_state, viewer)
    if own and can_be_agreed(battle_state):
        buttons.append(Link(_("Propose a time"), reverse("propose_times", args=[battle.pk])))
    if _may_choose_scenario(battle_state, viewer):
        buttons.append(Link(_("Choose the scenario"), reverse("choose_scenario", args=[battle.pk])))
    if viewer.organiser and battle.stakes and not battle.has_started:
        buttons.append(Link(_("Change the claims"), reverse("battle_claims", args=[battle.pk])))
    if viewer.organiser and (battle.state == State.STARTED or battle.forfeit):
        buttons.append(Link(_("Cancel the battle"), reverse("cancel_battle", args=[battle.pk]), danger=True))
    buttons.append(Link(_("Name, place and summary"), reverse("describe_battle", args=[battle.pk])))
    if not battle.circle and battle.state != State.FINISHED:
        buttons.append(Tap("battles/taps.html#abandon", battle.pk))
    return buttons


def _named(text: str, army_state: ArmyState, own: list[ArmyState]) -> str:
    """An organiser may keep several of a battle's armies, and must tell their buttons apart."""
    return f"{text} · {army_state.name}" if len(own) > 1 else text


def _may_choose_scenario(battle_state: BattleState, viewer: Viewer) -> bool:
    battle = battle_state.battle
    if battle.circle:
        return viewer.organiser and bool(battle.circle.scenarios or battle.stakes) and not battle.has_started
    return can_be_changed(battle_state)


def _all_plans(battle_state: BattleState, viewer: Viewer) -> list[Button]:
    if battle_state.battle.state == State.FINISHED:
        shown = any(plan_state.row.plan is not None for plan_state in visible_plans(battle_state, viewer))
    else:
        of_a_team_mate = any(viewer.is_shown(one) and not viewer.owns(one) for one in battle_state.armies)
        published = battle_state.battle.state != State.PROPOSED
        shown = (viewer.organiser or of_a_team_mate) and published and bool(plans_in(battle_state))
    return [Link(_("Plans"), reverse("plans", args=[battle_state.id]))] if shown else []


def _own_plans(battle_state: BattleState, own: list[ArmyState]) -> list[Link]:
    links = []
    for army_state in own:
        plan_state = PlanState(battle_state, army_state)
        if plan_state.asked:
            text = _("What stays in camp") if plan_state.camp_only else _("Your plan")
            url = reverse("plan", args=[battle_state.id, army_state.id])
            is_next = plan_state.step is not None and not battle_state.claims
            links.append(Link(_named(text, army_state, own), url, primary=is_next))
    return links


def _for_players_before(battle_state: BattleState, own: list[ArmyState]) -> list[Button]:
    if battle_state.dropped_out:
        return []
    buttons: list[Button] = []
    for army_state in own:
        if army_state.army.submitted:
            buttons.append(Link(_named(_("Print"), army_state, own), reverse("print_army", args=[army_state.id])))
        else:
            buttons.append(Link(_("Prepare the roster"), reverse("army", args=[army_state.id]), primary=True))
    submitted = all(army_state.army.submitted for army_state in own)
    ready = all(army_state.id in battle_state.ready for army_state in own)
    if submitted and not ready:
        buttons.append(Tap("battles/taps.html#ready", battle_state.id))
    return [*buttons, *_own_plans(battle_state, own)]


def _for_organisers_before(battle_state: BattleState, own: list[ArmyState]) -> list[Button]:
    forfeit_url = reverse("forfeit", args=[battle_state.id])
    call_off = Tap("battles/taps.html#call_off", battle_state.id)
    if battle_state.dropped_out:
        return [Link(_("Forfeit"), forfeit_url, primary=True), call_off]
    buttons: list[Button] = []
    unsubmitted = [army_state for army_state in battle_state.armies if not army_state.army.submitted]
    for army_state in unsubmitted:
        if army_state not in own:
            text = _("Submit the draft")
            buttons.append(Link(f"{text} · {army_state.name}", reverse("submit", args=[army_state.id])))
    if not unsubmitted:
        buttons.append(Tap("battles/taps.html#start", battle_state.id))
    return [
        *buttons,
        Link(_("Already played"), reverse("record_battle", args=[battle_state.id])),
        Link(_("Forfeit"), forfeit_url),
        call_off,
    ]


def _during(battle_state: BattleState, own: list[ArmyState], viewer: Viewer) -> list[Button]:
    plans = _own_plans(battle_state, own)
    buttons: list[Button] = [*plans]
    has_reported = any(army_state.id in battle_state.claims for army_state in own)
    fights_next = not battle_state.claims and not any(link.primary for link in plans)
    for army_state in own:
        table_url = reverse("table", args=[battle_state.id, army_state.id])
        buttons.append(Link(_named(_("Table view"), army_state, own), table_url, primary=fights_next))
    result_url = reverse("report_result", args=[battle_state.id])
    if has_reported:
        buttons.append(Link(_("Change your result"), result_url))
    elif own:
        buttons.append(Link(_("Enter the result"), result_url, primary=bool(battle_state.claims)))
    if viewer.organiser:
        buttons.append(Link(_("Decide the result"), f"{result_url}?decide", primary=not own))
    return buttons


def _after(battle_state: BattleState, own: list[ArmyState], viewer: Viewer) -> list[Button]:
    buttons: list[Button] = []
    for army_state in own:
        if battle_state.awaits_casualties(army_state):
            text = _named(_("Enter your dead and losses"), army_state, own)
            buttons.append(Link(text, reverse("report_result", args=[battle_state.id]), primary=True))
        elif battle_state.battle.circle and army_state.status == "draft":
            text = _named(_("Prepare the next roster"), army_state, own)
            buttons.append(Link(text, reverse("army", args=[army_state.id]), primary=True))
    if viewer.organiser:
        buttons.append(Link(_("Correct the result"), reverse("correct_result", args=[battle_state.id])))
    return buttons
