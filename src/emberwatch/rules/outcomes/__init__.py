"""What rules return, and the events that record what they changed."""
