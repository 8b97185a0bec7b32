"""`THOROUGH=1 make test`, which CI runs, gives the long surveys and grids their full size."""

import os

THOROUGH = bool(os.environ.get("THOROUGH"))
