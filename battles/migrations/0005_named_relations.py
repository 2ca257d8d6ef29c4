import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0004_referees_table"),
    ]

    operations = [
        migrations.AlterField(
            model_name="encounter",
            name="battle",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="encounters", to="battles.battle"
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="battle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="results", to="battles.battle"
            ),
        ),
        migrations.AlterField(
            model_name="side",
            name="battle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="sides", to="battles.battle"
            ),
        ),
        migrations.AlterField(
            model_name="step",
            name="encounter",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="steps",
                to="battles.encounter",
            ),
        ),
    ]
