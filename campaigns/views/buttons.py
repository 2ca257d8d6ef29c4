"""Which buttons a player's next step, an organiser's need and a round offer."""

from django.urls import reverse
from django.utils.translation import gettext as _

from armybuilder.web.buttons import Button, Link, Tap
from battles.scenarios.choosing import NOT_STARTED

from ..advice import Need, NextStep
from ..round_papers import BATTLES_PRINTED_AT_ONCE
from ..schemas import CampaignShape, RoundShape


def step_buttons(step: NextStep) -> list[Button]:
    builder_url = reverse("army", args=[step.army])
    print_roster = Link(_("Print"), reverse("print_army", args=[step.army]))
    if step.code == "build":
        builder = Link(_("Open the builder"), builder_url, primary=True)
        if step.scenario:
            return [builder, Link(_("Briefing"), reverse("battle", args=[step.battle]))]
        return [builder]
    if step.code == "orders":
        give = Link(_("Give orders"), reverse("orders", args=[step.army]), primary=True)
        return [give, Link(_("Open the builder"), builder_url)]
    if step.code == "result":
        return _result_buttons(step)
    if step.code in ("deploy", "scouting", "seal"):
        plan = Link(_("Your plan"), reverse("plan", args=[step.battle, step.army]), primary=True)
        return [plan, Link(_("Go to the battle"), reverse("battle", args=[step.battle]))]
    if step.code == "casualties":
        return [Link(_("Enter your dead and losses"), reverse("report_result", args=[step.battle]), primary=True)]
    if step.battle:
        go_to_battle = Link(_("Go to the battle"), reverse("battle", args=[step.battle]))
        if step.code == "ready":
            return [print_roster, go_to_battle, Tap("battles/taps.html#ready", step.battle)]
        return [go_to_battle]
    if step.code == "wait":
        return [print_roster, Link(_("Open the builder"), builder_url)]
    return [Link(step.name, reverse("army_history", args=[step.army]))]


def _result_buttons(step: NextStep) -> list[Button]:
    buttons: list[Button] = []
    if step.encounter:
        buttons.append(Link(_("Referee’s table"), reverse("encounter", args=[step.encounter]), primary=True))
    return [
        *buttons,
        Link(_("Table view"), reverse("table", args=[step.battle, step.army])),
        Link(_("Enter the result"), reverse("report_result", args=[step.battle]), primary=not step.encounter),
    ]


def need_buttons(need: Need, campaign: CampaignShape) -> list[Button]:
    remind = Tap("campaigns/taps.html#remind", campaign.id)
    match need.code:
        case "roll":
            dice_url = reverse("table_dice", args=[need.army], query={"request": need.request})
            return [Tap("campaigns/taps.html#roll", need.army), Link(_("Enter table dice"), dice_url)]
        case "plans":
            return [remind, Link(_("Plans"), reverse("plans", args=[need.battle]))]
        case "casualties":
            return [remind]
        case "team":
            return [Link(_("Teams"), reverse("teams", args=[campaign.id]), primary=True)]
        case "invited":
            return [Link(_("Invitation"), reverse("manage_campaign", args=[campaign.id], fragment="invite"))]
        case "orders":
            return [remind, Link(_("Deadline for orders"), reverse("orders_deadline", args=[campaign.id]))]
        case "orders_given":
            return [Link(_("Map"), reverse("map", args=[campaign.id], fragment="orders-given"))]
        case "applicant":
            address = (campaign.id, need.applicant)
            return [Tap("campaigns/taps.html#accept", address), Tap("campaigns/taps.html#decline", address)]
        case "deal":
            return [Link(_("Deal the homes"), reverse("set_up_map", args=[campaign.id]), primary=True)]
        case "home":
            url = reverse("cede", args=[campaign.id], query={"home_for": need.army})
            return [Link(_("Give it a home"), url, primary=True)]
        case "claims":
            return [Link(_("Change the claims"), reverse("battle_claims", args=[need.battle]), primary=True)]
        case "dead_end" | "illegal":
            return [
                Link(_("Organiser’s tools"), reverse("army_history", args=[need.army], fragment="tools"), primary=True)
            ]
        case "start":
            return [Tap("battles/taps.html#start", need.battle)]
        case "decide":
            return [Link(_("Go to the battle"), reverse("battle", args=[need.battle]), primary=True)]
        case "referee":
            return [Link(_("Referee’s table"), reverse("encounter", args=[need.encounter]), primary=True)]
        case "plan":
            return [Link("+ " + _("Add a battle"), reverse("plan_battle", args=[need.round]), primary=True)]
        case "late":
            return [
                remind,
                Link(_("Submit the draft"), reverse("submit", args=[need.army])),
                Link(_("Forfeit"), reverse("forfeit", args=[need.battle])),
            ]
        case "forfeit":
            return [
                Link(_("Forfeit"), reverse("forfeit", args=[need.battle])),
                Link(_("Swap two armies"), reverse("swap_armies", args=[need.round])),
            ]
        case "publish" | "unpaired":
            return [Link(_("Look it over"), reverse("round", args=[need.round]), primary=True)]
        case "invite":
            return [
                Link(_("Invite"), reverse("manage_campaign", args=[campaign.id]), primary=True),
                Link(_("See the house lists"), reverse("campaign_rules", args=[campaign.id], fragment="A13")),
            ]
    new_round = Link(_("New round"), reverse("new_round", args=[campaign.id]), primary=True)
    if campaign.round:
        return [new_round, Tap("campaigns/end.html", campaign.id)]
    return [new_round]


def round_card_buttons(round_: RoundShape) -> list[Button]:
    """For an organiser, on the board."""
    page = reverse("round", args=[round_.id])
    papers = reverse("round_papers", args=[round_.id])
    if len(round_.battles) > BATTLES_PRINTED_AT_ONCE:
        papers = f"{page}#papers"
    return [Link("PDF", papers), Link(_("Edit"), page)]


def round_buttons(round_: RoundShape, scenarios: bool) -> list[Button]:
    """For an organiser, on the round's own page."""
    details = _("Name, dates and scenario") if scenarios else _("Name and dates")
    links: list[Button] = [
        Link("+ " + _("Add a battle"), reverse("plan_battle", args=[round_.id]), primary=not round_.battles),
        Link(_("Swap two armies"), reverse("swap_armies", args=[round_.id])),
        Link(details, reverse("describe_round", args=[round_.id])),
        Link(_("Dispatch"), reverse("write_dispatch", args=[round_.id])),
    ]
    if any(battle.terrain and not battle.scenario and battle.state in NOT_STARTED for battle in round_.battles):
        links.append(Tap("campaigns/taps.html#suit_scenarios", round_.id))
    if round_.published:
        if all(battle.state == "planned" for battle in round_.battles):
            links.append(Tap("campaigns/taps.html#take_back", round_.id))
        return links
    links.append(Link(_("Pair again"), reverse("pair_again", args=[round_.id])))
    if round_.battles:
        publish = Tap("campaigns/taps.html#publish", round_.id)
    else:
        publish = Tap("campaigns/taps.html#publish_empty", round_.id)
    return [publish, *links, Tap("campaigns/taps.html#discard", round_.id)]
