"""What a host runs, whatever the campaigns on it: accounts, the API, limits and backups."""
