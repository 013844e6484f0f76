"""Importing and exporting characters: our own file, spreadsheets, and wikis’ markup."""
