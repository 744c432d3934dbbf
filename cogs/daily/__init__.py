"""/daily, its morning post and its reminders."""
