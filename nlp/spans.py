"""A reading as spaCy spans, and as a page drawn by displaCy."""

from collections.abc import Iterable, Mapping
from html import escape

from spacy import displacy
from spacy.tokens import Doc

from models.action import Action, Span
from models.reading import Reading

GROUPS = {  # the caption and colour of each span group
    "actions": ("{}", "#8fd19e"),
    "misses": ("{}?", "#d9d9d9"),
    "wounds": ("рана", "#f5b7b1"),
    "godmod": ("за противника", "#f8d27a"),
    "tally": ("свой подсчёт", "#aed6f1"),
}


def mark_reading(doc: Doc, reading: Reading) -> None:
    doc._.reading = reading
    _mark(doc, "actions", reading.actions)
    _mark(doc, "misses", (miss.action for miss in reading.misses))
    _mark(doc, "wounds", reading.wounds)
    _mark(doc, "godmod", reading.godmod)
    _mark(doc, "tally", filter(None, [reading.tally]))


def _mark(doc: Doc, group: str, found: Iterable[Span]) -> None:
    doc.spans[group] = []
    for each in found:
        label = each.kind if isinstance(each, Action) else group
        if span := doc.char_span(each.start, each.end, label, alignment_mode="expand"):
            doc.spans[group].append(span)
            if isinstance(each, Action):
                span._.action = each


def page(doc: Doc, kinds: Mapping[str, str]) -> str:
    """`kinds` gives each kind's caption. A near miss is drawn as «удар?»."""
    drawn, colours = [], {}
    for group, (caption, colour) in GROUPS.items():
        for span in doc.spans[group]:
            label = escape(caption.format(kinds.get(span.label_, span.label_)))
            colours[label] = colour
            drawn.append(doc.char_span(span.start_char, span.end_char, label))
    doc.spans["drawn"] = [span for span in drawn if span]
    options = {"spans_key": "drawn", "colors": colours}
    html = displacy.render(doc, "span", page=True, jupyter=False, options=options)
    return html.replace("<head>", '<head><meta charset="utf-8">', 1)
