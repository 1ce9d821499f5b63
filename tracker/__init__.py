"""Chinese Ten (撿紅點): a score pad, an auditor, a tournament desk and a card table."""
