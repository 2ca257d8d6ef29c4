"""One person's e-mail address, through the site's mail server."""

from smtplib import SMTPRecipientsRefused, SMTPResponseException
from urllib.parse import urlsplit

from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils.translation import gettext as _

from ..models import Channel
from .message import Message, Undelivered


class Mail:
    def send(self, channel: Channel, message: Message) -> None:
        unsubscribe = channel.url_of(reverse("unsubscribe", args=[channel.token]))
        headers = {
            "Message-ID": f"<{message.id.hex}@{urlsplit(unsubscribe).hostname}>",
            "Auto-Submitted": "auto-generated",
            # RFC 8058: the mail program's own button posts to that address.
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
        footer = _("To get no more of these:")
        body = f"{message.but(title='').text()}\n\n-- \n{footer}\n{unsubscribe}\n"
        try:
            EmailMessage(" ".join(message.title.split()), body, to=[channel.address], headers=headers).send()
        except SMTPRecipientsRefused as refused:
            [(number, _text)] = refused.recipients.values()
            raise Undelivered("gone" if number >= 500 else "failed", number) from None
        except SMTPResponseException as error:
            raise Undelivered("failed", max(error.smtp_code, 0)) from None
        except OSError:
            raise Undelivered("unreachable") from None
        except ValueError:
            # The address cannot be written in a header.
            raise Undelivered("gone") from None
