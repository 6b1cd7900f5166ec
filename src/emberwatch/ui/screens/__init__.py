"""The whole screens: the welcome, the main screen with what its keys do, and the players'."""
