"""Keeping a site up: start-up checks, rate limits, backups and the admin."""
