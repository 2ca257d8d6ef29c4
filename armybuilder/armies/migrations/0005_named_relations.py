import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("armies", "0004_referees_table"),
    ]

    operations = [
        migrations.AlterField(
            model_name="army",
            name="circle",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="armies", to="armies.circle"
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="army",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="events", to="armies.army"
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="circle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="events", to="armies.circle"
            ),
        ),
        migrations.AlterField(
            model_name="importedbattles",
            name="army",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="imported_battles", to="armies.army"
            ),
        ),
        migrations.AlterField(
            model_name="member",
            name="circle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="members", to="armies.circle"
            ),
        ),
        migrations.AlterField(
            model_name="revision",
            name="army",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="armies.army"
            ),
        ),
        migrations.AlterField(
            model_name="ruleversion",
            name="circle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="rule_versions", to="armies.circle"
            ),
        ),
        migrations.AlterField(
            model_name="seal",
            name="army",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="seals", to="armies.army"
            ),
        ),
    ]
