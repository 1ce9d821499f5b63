"""Recording a physical game by its piles or play by play, and following it."""
