from django.core.management.commands import makemessages


class Command(makemessages.Command):
    # The referee's systems cannot import Django, so they mark their texts as Text(context, english).
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=Text:1c,2"]
