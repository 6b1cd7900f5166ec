import sys

from emberwatch.cli import main

sys.exit(main())
