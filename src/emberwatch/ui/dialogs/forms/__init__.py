"""Forms: labelled fields that become one command."""
