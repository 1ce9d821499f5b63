"""Games that the server deals."""
