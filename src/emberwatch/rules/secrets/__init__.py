"""What the players may know, settled as it happens. `reports.players` tells it to them."""
