"""An algorithm written down three ways: as pseudocode, as the Python that runs, and as a derivation."""
