"""Where the panels go, in the window and in Present."""
