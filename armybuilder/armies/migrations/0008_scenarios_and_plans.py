from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("armies", "0007_given_look"),
    ]

    operations = [
        migrations.AddField(
            model_name="circle",
            name="plans",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="circle",
            name="scenarios",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="circle",
            name="scouting",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="seal",
            name="rewards",
            field=models.JSONField(default=list),
        ),
    ]
