from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from armybuilder.accounts.models import User
from armybuilder.rules.names import folded
from armybuilder.site.database.backups import holds_data


class OurCommand(BaseCommand):
    """Its help leaves out the options that are for Django's developers."""

    suppressed_base_arguments = {"--version", "--verbosity", "--settings", "--pythonpath", "--traceback"}
    requires_system_checks = ()


def account_named(name: str) -> User:
    if not (user := holds_data() and User.objects.filter(folded_name=folded(name), is_guest=False).first()):
        raise CommandError(f"No account in {settings.DATA} is called {name!r}. Sign up on the site first.")
    return user
