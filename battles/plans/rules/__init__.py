"""The pure part: a plan, its checks, the site's proposal and what scouts see."""
