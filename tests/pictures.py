"""Pictures as phones and programs send them."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from .clients import Pages


def encoded(image, format, **options):
    output = io.BytesIO()
    image.save(output, format, **options)
    return output.getvalue()


def jpeg(size=(60, 40), colour="teal", **options):
    return encoded(Image.new("RGB", size, colour), "JPEG", **options)


def as_file(content, name="photo.jpg"):
    return SimpleUploadedFile(name, content)


def upload(api, path, content, headers=None, **fields):
    headers = api.headers | (headers or {})
    return Pages(enforce_csrf_checks=True).post(
        f"/api/v1/{path}", {"file": as_file(content), **fields}, headers=headers
    )
