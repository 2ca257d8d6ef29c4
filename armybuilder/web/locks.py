from typing import Any

from django.db.models import QuerySet


def lock_rows(rows: QuerySet[Any]) -> None:
    """Until the transaction ends. Rows that point at them can still be added."""
    list(rows.select_for_update(no_key=True).values_list("pk"))
