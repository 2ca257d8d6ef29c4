"""Takes messages off the site. Each kind of channel is a class with one method, `send`."""
