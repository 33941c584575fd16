"""Prints the versions of Python and of the peers' libraries."""

import platform
from importlib.metadata import PackageNotFoundError, version


def named(package):
    try:
        return f"{package} {version(package)}"
    except PackageNotFoundError:
        return f"no {package}"


print(
    ", ".join(
        [
            f"Python {platform.python_version()}",
            *map(named, ["pandas", "scikit-learn", "polars", "numpy"]),
        ]
    )
)
