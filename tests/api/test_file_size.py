"""The limit of 2 MB is the file's own, whatever the request that carries it adds."""

import json
import re
from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.rules.limits import FILE_BYTES, REQUEST_BYTES

from ..armies import army_file
from ..clients import Pages, error, fields_of, text_of
from ..factories import store

LARGEST = json.dumps(army_file(), indent=1).ljust(FILE_BYTES)


@pytest.mark.parametrize("into", [False, True])
def test_the_api_takes_the_largest_file_and_no_larger(api, owner, into):
    path = f"armies/{store(owner)}/import/" if into else "armies/import/"
    for body in ({"file": b64encode(LARGEST.encode()).decode()}, {"text": LARGEST}):
        assert api.post(path, {**body, "preview": True}).status_code == 200
    for body in ({"file": b64encode(LARGEST.encode() + b" ").decode()}, {"text": LARGEST + " "}):
        assert error(api.post(path, body)) == (413, "too_large")


def test_the_page_previews_and_saves_the_largest_file(db):
    visitor, path = Pages(), "/armies/import/"
    preview = visitor.fill(path, file=SimpleUploadedFile("a.json", LARGEST.encode()), text=LARGEST)
    form = {**fields_of(preview), "apply": re.search(r'name="apply"\s+value="(\w+)"', preview.text)[1]}
    assert visitor.post(path, {**form, "text": LARGEST.replace("\n", "\r\n")}).status_code == 302


@pytest.mark.parametrize("size", [FILE_BYTES + 1, REQUEST_BYTES])
def test_the_page_names_the_limit_of_a_larger_file(db, size):
    refused = Pages().fill("/armies/import/", file=SimpleUploadedFile("a.txt", b"x" * size))
    assert "limit of 2 MB" in text_of(refused)
