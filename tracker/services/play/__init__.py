"""Playing in the browser: the server deals, holds the game and plays for the bots."""
