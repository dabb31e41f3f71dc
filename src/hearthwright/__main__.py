"""`python -m hearthwright`."""

from hearthwright.cli import main

raise SystemExit(main())
