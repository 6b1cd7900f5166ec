"""The keys that run commands, each declared on the flow that asks its questions."""
