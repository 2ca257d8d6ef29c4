from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_named_relations"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="scenario",
            field=models.CharField(max_length=36, null=True),
        ),
    ]
