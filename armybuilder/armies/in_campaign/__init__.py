"""What an army has only in a campaign: submissions, seals, rolls that count, corrections and the chronicle."""
