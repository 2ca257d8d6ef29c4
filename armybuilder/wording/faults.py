"""Why a file or a request cannot be read."""

from difflib import get_close_matches

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules.reading import Fault, Unreadable

MESSAGES = {
    "missing": _("This is required, but missing."),
    "empty": _("This must not be empty."),
    "unknown_key": _("The key {found} is not known."),
    "unknown_value": _("The value {found} is not known."),
    "not_whole_number": _("A whole number is needed, not {found}."),
    "not_number": _("A number is needed, not {found}."),
    "not_text": _("Text is needed, not {found}."),
    "not_flag": _("Either true or false is needed, not {found}."),
    "not_id": _("An id is needed, not {found}."),
    "not_date": _("A date such as 2027-03-14 is needed, not {found}."),
    "not_moment": _("A time such as 2027-03-14T18:00+03:00 is needed, not {found}."),
    "too_few": _("Entries in the list: {found}. The least is {limit}."),
    "not_list": _("A list is needed, not {found}."),
    "not_object": _("An object is needed, not {found}."),
    "too_small": _("{found} is too small; the least is {limit}."),
    "too_large": _("{found} is too large; the most is {limit}."),
    "too_precise": _("{found} has too many decimal places; the most is {limit}."),
    "text_too_long": _("The text has {found} characters; the most is {limit}."),
    "too_many": _("The list has {found} entries; the most is {limit}."),
    "wrong_length": _("The list needs as many entries as there are characteristics: {limit}, not {found}."),
    "bad_key": _("{found} cannot be a key. Use small Latin letters, digits and _, and start with a letter."),
    "bad_character": _("{found} holds a character that cannot be stored: NUL, or half of a surrogate pair."),
    "repeated": _("{found} is used already. Each entry needs its own."),
    "repeated_key": _("The key {found} is given twice in one object."),
    "not_on_field": _("{found} was not on the field in that battle."),
    "invalid": _("{found} does not fit here."),
    "file_too_big": _("This is larger than the limit of {limit} MB."),
    "too_deep": _("Lists and objects are nested too deeply; the most is {limit}."),
    "number_too_long": _("The number {found} is too long to read."),
    "not_utf8": _("Line {found} is not UTF-8 text. Save the file as UTF-8."),
    "no_content": _("There is nothing to read: it is empty."),
    "not_json": _("This is not valid JSON, near {found}."),
    "cut_short": _("The JSON stops before it is complete."),
    "not_a_list": _("This kind of file cannot be read. Save it as XLSX, CSV or plain text."),
    "not_workbook": _("This workbook is damaged, or is not XLSX. Save it again as XLSX or CSV."),
    "workbook_too_big": _("Unpacked, this workbook is larger than the limit of {limit} MB."),
    "too_many_cells": _("This workbook has too many cells. Copy the list into a new one."),
    "too_many_lines": _("A list has at most {limit} lines."),
    "too_many_entries": _("The list is too long. A roster holds at most {found} units and {limit} characters."),
    "open_quote": _("A quotation mark is opened here and never closed."),
    "extra_cells": _("This row has more cells than the header. A cell that holds a comma needs quotation marks."),
    "missing_columns": _("The table lacks these columns: {found}."),
    "no_entries": _(
        "No unit or character was found. A list needs a heading such as “Core”, and an entry on each line."
    ),
    "no_clan": _("The list names no clan that these rules have. Choose one, or add a line such as “Clan: Hayashi”."),
    "two_clans": _("{found} is a second clan, and an army has one."),
    "ambiguous": _("{found} can mean more than one thing."),
    "not_understood": _("{found} is not understood."),
    "which_part": _("It is not clear which part this belongs to."),
    "no_count": _("It does not say how many."),
    "one_character": _("Each character needs a line of his own, so the count cannot be {found}."),
    "roll_incomplete": _("The roll lacks: {found}."),
    "no_value": _("A formula here has no stored value. Open the workbook and save it again, or give the value."),
    "whose_line": _("It is not clear which unit or character this line adds to."),
    "said_twice": _("{found} disagrees with an earlier line."),
    "several_names": _("{found} may be several characters. If so, give each a line of his own."),
    "rolled_or_bought": _("Did {found} come with the roll, or was it bought?"),
    "cannot_open": _("The file cannot be opened: {found}."),
}


def fault_reason(fault: Fault) -> str:
    """What is wrong and what would fit, without the place."""
    sentences = [str(MESSAGES[fault.code]).format(found=fault.found, limit=fault.limit)]
    if fault.code == "no_clan":
        return sentences[0]
    if fault.code == "not_understood" and fault.choices:
        return sentences[0] + " " + gettext("Did you mean {choice}?").format(choice=" / ".join(fault.choices))
    if fault.code != "ambiguous" and (
        near := get_close_matches(fault.found.strip('"').lower(), fault.choices, n=1, cutoff=0.7)
    ):
        sentences.append(gettext("Did you mean {choice}?").format(choice=near[0]))
    if fault.choices:
        sentences.append(
            gettext("These fit: {choices}.").format(
                choices=("; " if "," in "".join(fault.choices) else ", ").join(fault.choices)
            )
        )
    return " ".join(sentences)


def fault_message(fault: Fault) -> str:
    place = gettext("Line {number}").format(number=fault.place) if fault.place.isdecimal() else fault.place
    if sheet := getattr(fault, "sheet", ""):
        place = f"{sheet} · {place}"
    return f"{place}: {fault_reason(fault)}" if place and fault.code != "no_clan" else fault_reason(fault)


def unreadable_message(error: Unreadable) -> str:
    first = fault_message(error.faults[0])
    if len(error.faults) == 1:
        return first
    return first + " " + gettext("Other faults: {count}.").format(count=len(error.faults) - 1)
