"""The bar in which questions are asked, and the command line."""
