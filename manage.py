#!/usr/bin/env python
from league.cli import main

if __name__ == "__main__":
    main()
