from django.db import migrations
from django.utils import timezone


def mark_campaigns_as_upgraded(apps, schema_editor):
    """With no stamp, a campaign's first check tells nobody of what already holds."""
    circles, last_checks = apps.get_model("armies", "Circle"), apps.get_model("notices", "LastCheck")
    now = timezone.now()
    last_checks.objects.bulk_create(
        last_checks(circle_id=pk, made=now) for pk in circles.objects.values_list("pk", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [("notices", "0001_initial")]
    operations = [migrations.RunPython(mark_campaigns_as_upgraded, migrations.RunPython.noop)]
