"""The templates of this folder. Whatever is put into one is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from rules.kit.phrases import number

pages = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
pages.filters["number"] = number
