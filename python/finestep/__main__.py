"""`finestep` and `python -m finestep` run the command line."""

import os
import sys

from finestep._errors import FinestepError
from finestep._node import command


def main() -> None:
    try:
        arguments = [*command(), *sys.argv[1:]]
    except FinestepError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    os.execv(arguments[0], arguments)


if __name__ == "__main__":
    main()
