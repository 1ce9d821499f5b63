"""The expert: it guesses the hidden cards and plays each candidate out, in bulk with numpy."""
