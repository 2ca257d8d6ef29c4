import io
from collections import defaultdict

import jsonschema
import pytest
from django.core.management import call_command
from drf_spectacular.contrib.pydantic import PydanticExtension
from drf_spectacular.generators import SchemaGenerator
from pydantic.json_schema import model_json_schema

from ..armies import red_maple
from ..clients import Api, ok

pytestmark = pytest.mark.slow


def test_the_schema_is_valid_and_without_warnings():
    output = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=output)
    assert "/api/v1/armies/{army_id}/characters/" in output.getvalue()


def test_requests_and_answers_fit_the_schema(api):
    schema = ok(Api().get("schema/"))
    made = ok(api.post("armies/", red_maple()))
    bodies = {
        "Army": red_maple(),
        "StoredArmy": made,
        "Edit": {"op": "hire", "part": "core"},
        "Advice": ok(api.get(f"armies/{made['id']}/advice/")),
        "Rulebook": ok(api.get("rules/")),
        "Error": api.post("armies/", {}).json(),
    }
    for name, body in bodies.items():
        validator = jsonschema.Draft202012Validator({**schema, "$ref": f"#/components/schemas/{name}"})
        assert [error.message for error in validator.iter_errors(body)] == []
        assert not validator.is_valid({"nonsense": 1})


def test_no_two_shapes_share_a_name(monkeypatch):
    """The schema would keep one of them for both."""
    shapes = defaultdict(set)

    def noting(model, *arguments, **options):
        schema = model_json_schema(model, *arguments, **options)
        for name, shape in {**schema.get("$defs", {}), model.__name__: schema}.items():
            shapes[name].add(tuple(shape.get("properties", ())))
        return schema

    def name_of(extension, *_arguments):
        shapes[extension.target.__name__].add(
            tuple(extension.target.model_json_schema(mode="serialization").get("properties", ()))
        )
        return extension.target.__name__

    monkeypatch.setattr("pydantic.json_schema.model_json_schema", noting)
    # A body whose name is taken is never described, but it is named.
    monkeypatch.setattr(PydanticExtension, "get_name", name_of)
    SchemaGenerator().get_schema(public=True)
    assert len(shapes) > 100
    assert [name for name, found in shapes.items() if len(found) > 1] == []


@pytest.mark.parametrize(
    ("shape", "tag", "body"),
    [
        ("ClearReinforcement", "op", {}),
        ("ReopenLock", "kind", {"reason": "x", "army": "8b0c8b7e-5a52-4a5e-9f1d-3d0f4f1f2a10"}),
    ],
)
def test_the_tag_that_names_an_edit_or_a_correction_is_required(club, shape, tag, body):
    assert tag in ok(Api().get("schema/"))["components"]["schemas"][shape]["required"]
    refused = club.join().act("edits", body) if tag == "op" else club.post("corrections", body)
    assert [(fault["place"], fault["code"]) for fault in refused.json()["error"]["details"]] == [(tag, "missing")]
