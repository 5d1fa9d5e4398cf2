"""Everything that touches the world: Telegram, storage, views and the command line."""

import os

# The reader's matrices are tiny. BLAS threads only spin, and on a busy machine they make a post
# many times slower. This has to be said before NumPy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
