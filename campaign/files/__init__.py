"""Importing and exporting: a campaign's file, its roster, and all of an account's data."""
