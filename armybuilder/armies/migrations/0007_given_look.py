import json

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from armybuilder.rules.looks import Look, distinct_look, standard_look


def tell_armies_apart(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Army = apps.get_model("armies", "Army")
    armies = Army.objects.using(schema_editor.connection.alias)
    in_campaigns = armies.exclude(circle=None).order_by("joined", "pk")
    taken: dict[object, list[Look]] = {}
    for army_id, circle_id, content in list(in_campaigns.values_list("pk", "circle", "head__content")):
        usual = standard_look(json.loads(content)["clan"])
        look = distinct_look(usual, taken.setdefault(circle_id, []))
        taken[circle_id].append(look)
        if look != usual:
            armies.filter(pk=army_id).update(given_look=look)


class Migration(migrations.Migration):
    dependencies = [("armies", "0006_circle_stamp")]

    operations = [
        migrations.AddField(model_name="army", name="given_look", field=models.JSONField(null=True)),
        migrations.RunPython(tell_armies_apart, migrations.RunPython.noop),
    ]
