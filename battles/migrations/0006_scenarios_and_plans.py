import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("armies", "0008_scenarios_and_plans"),
        ("battles", "0005_named_relations"),
        ("pictures", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="attacker",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="result",
            name="objectives",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="side",
            name="camp_only",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="side",
            name="deployed",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="side",
            name="opened_by",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="side",
            name="plan",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="side",
            name="scouting",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="side",
            name="sealed",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="side",
            name="unit_keys",
            field=models.JSONField(default=dict),
        ),
        migrations.CreateModel(
            name="ScenarioVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=36)),
                ("content", models.JSONField()),
                ("briefings", models.JSONField()),
                ("listed", models.BooleanField(default=False)),
                (
                    "circle",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="armies.circle"
                    ),
                ),
                (
                    "picture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="scenarios",
                        to="pictures.picture",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="battle",
            name="scenario",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="battles",
                to="battles.scenarioversion",
            ),
        ),
        migrations.CreateModel(
            name="ScoutingDie",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("roster", models.PositiveIntegerField()),
                ("value", models.PositiveSmallIntegerField()),
                (
                    "army",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="armies.army"),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("army", "roster"), name="one_scouting_die_per_roster")],
            },
        ),
    ]
