"""`datasets` reads these when it is imported. They keep it off the network, and out of the user's cache."""

import os
import tempfile

CACHE = tempfile.TemporaryDirectory()
os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1", HF_HOME=CACHE.name)
