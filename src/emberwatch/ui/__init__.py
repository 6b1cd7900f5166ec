"""The Textual screens. Nothing else imports Textual."""
