"""Keeping a site up: start-up checks, rate limits and backups."""
