"""/leaderboard, /stats, /history, /verify and /privacy."""
