"""Attacks, saves and contests, from which maneuvers of both families are made."""
