"""From a referee's recipe for a maneuver to its procedure and the text of its card."""
