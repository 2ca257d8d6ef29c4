"""What stands between the network and the views: servers, middleware and static files."""
