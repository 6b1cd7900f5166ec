"""Reading the referee's Markdown: its headings, its prose, and what in it is live."""
