"""`python -m nbgui`."""

import sys

from nbgui.launch import main

sys.exit(main())
