"""`python -m lanhearts` is the same as `lanhearts`."""

from lanhearts.cli import main

raise SystemExit(main())
