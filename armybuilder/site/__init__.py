"""The site as a whole: settings, addresses, front page, commands and demo."""
