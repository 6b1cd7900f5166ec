"""The players' pages and their server. Nothing imports this until the referee asks to share."""
