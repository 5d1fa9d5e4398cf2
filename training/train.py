"""Trains the ensemble that ships. `training/retrain` sets up PyTorch and runs this."""

from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer
from rich.progress import Progress, track

from nlp.tagger.network import FILE
from training.augmentation import versions_of
from training.examples import example_of
from training.fitting import encode, fit, vocabulary
from training.labels import training_posts
from training.network import export
from training.plain import plain_posts

NETWORKS = 4
EPOCHS = 14


def main(
    output: Annotated[Path, typer.Option(help="Where the weights go.")] = FILE,
    networks: int = NETWORKS,
    epochs: int = EPOCHS,
    hold_out: Annotated[
        list[str] | None, typer.Option(help="A corpus file to leave out, without .txt.")
    ] = None,
) -> None:
    torch.set_num_threads(1)  # more would make the sums, and so the weights, vary between runs
    posts = [post for post in training_posts() if post.source not in (hold_out or ())]
    posts += plain_posts(posts)
    examples = [list(map(example_of, versions_of(post))) for post in track(posts, "Reading")]
    examples = [versions for versions in examples if all(each.rows for each in versions)]
    features = vocabulary([versions[0] for versions in examples])
    index = {feature: i for i, feature in enumerate(features)}
    encoded = [[encode(each, index) for each in versions] for versions in examples]
    with Progress() as progress:
        task = progress.add_task("Training", total=networks * epochs)
        trained = [
            fit(encoded, len(features), epochs, seed, lambda: progress.advance(task))
            for seed in range(networks)
        ]
    np.savez_compressed(output, allow_pickle=False, **export(trained, features))


if __name__ == "__main__":
    typer.run(main)
