"""Importing this creates nothing. docs/hosting.md lists the environment variables."""

import os
from pathlib import Path
from typing import Any

import dj_database_url

from armybuilder.rules import limits

from .data_folder import data_folder, stored_secret

PACKAGE = Path(__file__).resolve().parent.parent
DATA = data_folder()

SECRET_KEY = stored_secret()
DEBUG = False
# A club's laptop is reached by whatever address the network gave it.
ALLOWED_HOSTS = ["*"]
THROTTLE = os.environ.get("ARMYBUILDER_THROTTLE", "on").lower() != "off"

INSTALLED_APPS = [
    "armybuilder.site",
    "campaigns",
    "battles",
    "armybuilder.armies",
    "armybuilder.accounts",
    "armybuilder.web",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "template_partials",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "armybuilder.site.middleware.LanguageMiddleware",
    "armybuilder.site.middleware.TimeZoneMiddleware",
    "armybuilder.site.middleware.SlashMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "armybuilder.site.middleware.FailureMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "armybuilder.site.middleware.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "armybuilder.site.urls"
WSGI_APPLICATION = "armybuilder.site.wsgi.application"
CSRF_FAILURE_VIEW = "armybuilder.site.views.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.FILE_BYTES

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel has them inside the package, a checkout beside it.
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "armybuilder.web.tags"],
        },
    }
]


def _database() -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL"):
        database = dict(dj_database_url.parse(url, conn_max_age=0))
    else:
        database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "armybuilder.sqlite3"}
    if "sqlite" in str(database["ENGINE"]):
        # Without these, writers that meet fail instead of waiting their turn.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": pragmas}
        return {**database, "CONN_MAX_AGE": None, "OPTIONS": options}
    given: Any = database.get("OPTIONS", {})
    return {**database, "OPTIONS": {**given, "pool": {"min_size": 1, "max_size": 20}}}


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
# A guest has nothing but this cookie to find their armies by.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static"
STORAGES = {"staticfiles": {"BACKEND": "armybuilder.site.static_files.Storage"}}
# Pages work before the files are collected too, though without compression.
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "connect-src": ["'self'"],
        "manifest-src": ["'self'"],
        "worker-src": ["'self'"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["armybuilder.web.api.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "armybuilder.web.api.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "armybuilder.web.api.handle_exception",
    "PAGE_SIZE": 25,
}
# The page size is for `web.api.paged`, which names its paginator itself.
SILENCED_SYSTEM_CHECKS = ["rest_framework.W001"]
SPECTACULAR_SETTINGS = {
    "TITLE": "Sengoku Army Builder API",
    "DESCRIPTION": "Get a token from `POST tokens/`, and send it as `Authorization: Bearer TOKEN`.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refused request and a short queue are everyday events.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
