import sys

from parecido.cli import main

sys.exit(main())
