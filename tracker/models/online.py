"""What a browser table needs beyond its match."""
