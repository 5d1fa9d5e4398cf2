"""An update is handled with no waiting in it: it is given up, and begun again with the answer."""

from bot.second.reader import read_again
from models.reading import Reading
from models.scene import Scene
from nlp.second.prompt import Prompt


class Unanswered(Exception):
    def __init__(self, prompt: Prompt) -> None:
        super().__init__()
        self.prompt = prompt


class Answers:
    """Those that have been fetched for one update."""

    def __init__(self) -> None:
        self._by_post: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._by_post)

    def add(self, prompt: Prompt, answer: str) -> None:
        self._by_post[prompt.post] = answer

    def read_again(
        self, text: str, scene: Scene, built_in: Reading, kept: str | None
    ) -> tuple[Reading, str | None]:
        return read_again(self._fetch, text, scene, built_in, kept)

    def _fetch(self, prompt: Prompt) -> str:
        if prompt.post not in self._by_post:
            raise Unanswered(prompt)
        return self._by_post[prompt.post]
