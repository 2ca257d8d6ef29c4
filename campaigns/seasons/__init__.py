"""From one season to the next: asking to join, invitations, veterans, and the club's champions."""
