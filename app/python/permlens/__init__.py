"""XLNet's permutation language modelling, and a leak test for any attention mask.

Positions, layers and heads count from 0. Bad input raises ValueError or TypeError.
"""

import os as _os
from importlib.metadata import version as _version

from . import _core
from ._auditing import audit, probe
from ._checking import Leak, Report, assert_no_leak, check, perm_mask
from ._figures import Figure, Page, figure, show
from ._model import Model, Result

__all__ = [
    "Figure",
    "Leak",
    "Model",
    "Page",
    "Report",
    "Result",
    "assert_no_leak",
    "audit",
    "check",
    "figure",
    "perm_mask",
    "probe",
    "show",
]
__version__ = _version("permlens")

_core.use_assets(_os.fsencode(_os.path.join(_os.path.dirname(__file__), "assets")))
