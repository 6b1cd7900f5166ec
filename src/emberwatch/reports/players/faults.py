"""What the players' outputs say of a fault in the save. The details could name someone hidden."""

SEE_SHOW = "Away from the players, run emberwatch show on it to see what."
UNUSABLE = f"Something in the save keeps it from opening. {SEE_SHOW}"
PUT_RIGHT = f"Something in the save was not taken as written. {SEE_SHOW}"
