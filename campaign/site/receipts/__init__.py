"""Making every write safe to repeat."""
