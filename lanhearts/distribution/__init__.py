"""The forms in which the game is handed to people: the source zip and the whole downloads."""
