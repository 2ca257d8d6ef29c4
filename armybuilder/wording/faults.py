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
    "cannot_open": _("The file cannot be opened: {found}."),
}


def fault_reason(fault: Fault) -> str:
    """What is wrong and what would fit, without the place."""
    sentences = [str(MESSAGES[fault.code]).format(found=fault.found, limit=fault.limit)]
    if near := get_close_matches(fault.found.strip('"').lower(), fault.choices, n=1, cutoff=0.7):
        sentences.append(gettext("Did you mean {choice}?").format(choice=near[0]))
    if fault.choices:
        sentences.append(gettext("These fit: {choices}.").format(choices=", ".join(fault.choices)))
    return " ".join(sentences)


def fault_message(fault: Fault) -> str:
    return f"{fault.place}: {fault_reason(fault)}" if fault.place else fault_reason(fault)


def unreadable_message(error: Unreadable) -> str:
    first = fault_message(error.faults[0])
    if len(error.faults) == 1:
        return first
    return first + " " + gettext("Other faults: {count}.").format(count=len(error.faults) - 1)
