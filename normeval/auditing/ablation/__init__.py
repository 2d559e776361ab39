"""The one engine that switches the parts of a policy on and off."""
