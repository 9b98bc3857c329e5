#!/usr/bin/env python
from pitwall.cli import main

if __name__ == "__main__":
    main()
