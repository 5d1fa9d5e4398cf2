"""Accuracy and speed of reading on the final test set: `python -m benchmarks.reading`.

It prints figures only. Nobody reads the posts or their mistakes, so that the figures stay blind.
"""

from collections.abc import Callable, Sequence
from time import process_time

from rich.console import Console
from rich.progress import track
from rich.table import Table

import nlp
from models.reading import Reading
from nlp.pipeline import analyse
from nlp.report import report
from nlp.tagger.decisions import weigh
from nlp.tagger.network import shipped
from training.baseline import lemmatise, look_up_lemmas
from training.labels import Labelled, final_posts
from training.scoring import score

LENGTHS = (4096, 8192, 16384, 32768)
COLUMNS = ("F1", "P", "R", "total", "details", "sure", "sure right", "godmod P", "godmod R")


def rules_alone(post: Labelled) -> Reading:
    return report(analyse(post.text, post.scene, without=["tagger"]), explain=False)


def tagger_alone(post: Labelled) -> Reading:
    """The rules have no vote, though the tagger still sees what they found."""
    analysed = analyse(post.text, post.scene, without=["tagger"])
    weigh(analysed, shipped(), rule_vote=0)
    return report(analysed, explain=False)


READERS: dict[str, Callable[[Labelled], Reading]] = {
    "lemma lookup": lambda post: look_up_lemmas(post.text),
    "rules": rules_alone,
    "tagger": tagger_alone,
    "both (ships)": lambda post: nlp.read(post.text, post.scene),
}


def accuracy(posts: Sequence[Labelled]) -> Table:
    table = Table("reader", *COLUMNS, title=f"Accuracy on {len(posts)} posts")
    for name, reader in READERS.items():
        figures = score(posts, [reader(post) for post in track(posts, name, transient=True)])
        values = list(vars(figures).values())[1:]
        table.add_row(name, *(f"{value:.3f}" for value in values))
    return table


def speed(posts: Sequence[Labelled]) -> Table:
    """Runs first, so that the reader's word cache starts empty."""
    table = Table("text", "pymorphy3, ms", "reading, ms", "ratio", title="Processor time")

    def add(name: str, texts: list[tuple[str, Labelled]]) -> None:
        plain = reading = 0.0
        for text, post in texts:
            start = process_time()
            lemmatise(text)
            middle = process_time()
            nlp.read(text, post.scene)
            plain, reading = plain + middle - start, reading + process_time() - middle
        milliseconds = (f"{1000 * seconds / len(texts):.1f}" for seconds in (plain, reading))
        table.add_row(name, *milliseconds, f"{reading / plain:.2f}")

    add("a post, first time", [(post.text, post) for post in posts])
    add("a post, words cached", [(post.text, post) for post in posts])
    joined = "\n".join(post.text for post in posts)
    for length in LENGTHS:
        add(f"{length} characters", [(joined[:length], posts[0])])
    return table


def main() -> None:
    posts = final_posts()
    nlp.warm_up()
    timings = speed(posts)
    Console(width=120).print(accuracy(posts), timings)


if __name__ == "__main__":
    main()
