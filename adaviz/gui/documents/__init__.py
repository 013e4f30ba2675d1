"""Opening, saving, and seeing to it that no work is lost."""
