"""A rulebook with no book behind it, for a community's own rules to extend."""

from rules.books.generic.book import Generic

RULEBOOK = Generic
