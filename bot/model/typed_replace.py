"""msgspec's `replace`, under the signature for which mypy checks each field's name and type."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["replace"]
