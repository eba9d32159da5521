"""Which set of templates was read blind, so that no other release's card claims that reading."""

from collections.abc import Iterable

from augment.datasets.winonb.templates import Template
from augment.versions import digest

# If a rule or an erratum changes a sentence, read it again before this follows: see docs/winonb.md.
_READ = "3da3924d9716fc389f9c92720904996dca2539b81b4f7db185c555bec9e96303"


def were_read(templates: Iterable[Template]) -> bool:
    return digest(sorted((each.generic.text, each.label) for each in templates)) == _READ
