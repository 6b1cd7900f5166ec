"""`emberwatch recap`: an evening, told in one chat message."""
