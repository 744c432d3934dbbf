"""The SQLite database: connections, migrations, backups and every query."""
