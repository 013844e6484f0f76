"""The rules over HTTP, for chat bots and virtual tabletops. No account, and nothing stored."""
