"""The ways to show a table: each draws views and sends intents, and holds no rule."""
