"""The daily: dealing it, sharing it, reminding of it, and its morning news."""
