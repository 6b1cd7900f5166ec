"""What the keys mean just now: a prompt, a list, a form. Plain Python, drawn by the widgets."""
