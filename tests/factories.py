import factory

from armybuilder.accounts.models import User
from armybuilder.armies import access, services
from armybuilder.rules.references import read_army

from .armies import army_file

PASSWORD = "seven samurai"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"player{n}")
    password = factory.django.Password(PASSWORD)


def store(owner, file=None):
    return services.create(owner, read_army(file or army_file())).army.pk


def draft_of(owner, army_id):
    return access.read_army(owner, army_id).draft
