"""Trains the ensemble that ships. `training/retrain` sets up PyTorch and runs this."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track

from nlp.tagger.network import FILE
from training.examples import Example, versions_of
from training.export import export
from training.fitting import encoder, fit, vocabulary
from training.labels import training_posts
from training.plain import plain_posts

NETWORKS = 4
EPOCHS = 16
SAMPLE = 150  # tokens in the post on which NumPy is held to PyTorch


def main(
    output: Annotated[Path, typer.Option(help="Where the weights go.")] = FILE,
    networks: int = NETWORKS,
    epochs: int = EPOCHS,
    hold_out: Annotated[
        list[str] | None, typer.Option(help="A corpus file to leave out, without .txt.")
    ] = None,
) -> None:
    examples = read_corpus(hold_out or [])
    features = vocabulary(versions[-1] for versions in examples)
    encode = encoder(features)
    encoded = [list(map(encode, versions)) for versions in examples]
    with ProcessPoolExecutor() as pool:
        trained = list(pool.map(partial(fit, encoded, len(features), epochs), range(networks)))
    export(
        output,
        trained,
        features,
        sample=next(each[0] for each in examples if len(each[0].rows) > SAMPLE),
    )


def read_corpus(hold_out: list[str]) -> list[list[Example]]:
    posts = [post for post in training_posts() if post.path.stem not in hold_out]
    posts = [side for post in (*posts, *plain_posts(posts)) for side in post.sides()]
    with ProcessPoolExecutor() as pool:
        read = track(pool.map(versions_of, posts, chunksize=100), "Reading", total=len(posts))
        return [versions for versions in read if all(each.rows for each in versions)]


if __name__ == "__main__":
    typer.run(main)
