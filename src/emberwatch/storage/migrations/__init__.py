"""Reading what earlier formats stored."""
