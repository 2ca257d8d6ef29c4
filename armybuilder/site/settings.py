"""Importing this creates nothing. docs/hosting.md lists the environment variables."""

from pathlib import Path

from armybuilder.rules import limits

from . import environment
from .data_folder import data_folder, stored_secret

PACKAGE = Path(__file__).resolve().parent.parent
DATA = data_folder()

environment.check_names()
SECRET_KEY = environment.secret() or stored_secret()
DEBUG = False
THROTTLE = environment.choice("THROTTLE", "on", "off") == "on"
OPEN_SIGN_UP = environment.choice("SIGN_UP", "open", "invite") == "open"
PICTURES_MB = environment.pictures_mb()
_YEAR = 365 * 24 * 60 * 60

PROXIES = environment.proxies()
_address = environment.address()
SITE_URL = _address.url
# `serve` sets it when it listens on the local network.
NETWORK_URL = ""
ALLOWED_HOSTS = ["*"]
if SITE_URL:
    # The local names are for health checks.
    ALLOWED_HOSTS = [_address.host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _address.https:
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _address.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = _YEAR

_mail = environment.mail_server()
SENDS_MAIL = _mail is not None
if _mail:
    EMAIL_HOST = _mail.host
    EMAIL_PORT = _mail.port
    EMAIL_HOST_USER = _mail.user
    EMAIL_HOST_PASSWORD = _mail.password
    EMAIL_USE_TLS = _mail.scheme == "smtp+tls"
    EMAIL_USE_SSL = _mail.scheme == "smtps"
    EMAIL_TIMEOUT = _mail.timeout
    DEFAULT_FROM_EMAIL = _mail.sender

_webhook_hosts = environment.webhook_hosts()
WEBHOOK_HOSTS = _webhook_hosts or ["https://discord.com"]
OFFERS_WEBHOOKS = bool(_webhook_hosts)
TELEGRAM_TOKEN, TELEGRAM_API = environment.telegram()
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

INSTALLED_APPS = [
    "django.contrib.auth",
    # Before the site, which takes its page out of the admin.
    "django_tasks_db",
    "armybuilder.site",
    "armybuilder.notices",
    "campaigns",
    "battles",
    "armybuilder.pictures",
    "armybuilder.armies",
    "armybuilder.accounts",
    "armybuilder.web",
    "armybuilder.site.admin_site.OwnersAdmin",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "template_partials",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "armybuilder.site.serving.middleware.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "armybuilder.site.serving.middleware.LanguageMiddleware",
    "armybuilder.site.serving.middleware.TimeZoneMiddleware",
    "armybuilder.site.serving.middleware.SlashMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "armybuilder.site.serving.middleware.FailureMiddleware",
    "armybuilder.site.serving.middleware.DatabaseMiddleware",
    "armybuilder.accounts.sessions.RenewSessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "armybuilder.site.serving.middleware.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "armybuilder.site.urls"
WSGI_APPLICATION = "armybuilder.site.wsgi.application"
CSRF_FAILURE_VIEW = "armybuilder.site.views.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES

_LOADERS = ["armybuilder.web.loaders.UnindentingLoader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel has them inside the package, a checkout beside it.
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", [("django.template.loaders.cached.Loader", _LOADERS)])],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "armybuilder.web.tags"],
        },
    }
]


DATABASES = {"default": environment.database(DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
# A guest has nothing but this cookie to find their armies by.
SESSION_COOKIE_AGE = _YEAR
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA / "static"
STORAGES = {"staticfiles": {"BACKEND": "armybuilder.site.serving.static_files.Storage"}}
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
SILENCED_SYSTEM_CHECKS = [
    # The page size is for `web.api.paged`, which names its paginator itself.
    "rest_framework.W001",
    # HSTS for subdomains, and its preloading, would bind the rest of the club's domain.
    "security.W005",
    "security.W021",
]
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
    "loggers": {
        # A refused request and a short queue are everyday events.
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        # Its advice names a setting that an owner cannot change, so `bad_request` gives ours.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
