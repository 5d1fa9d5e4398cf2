"""The operator's settings, from the environment or from `.env` in the working folder."""

import re
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self
from urllib.parse import unquote, urlsplit

from dotenv import dotenv_values
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.failure import Failure
from bot.files import read_text
from bot.second.config import ReaderConfig

ENV_FILE = ".env"


class Address(NamedTuple):
    host: str
    port: int


def _token(token: SecretStr) -> SecretStr:
    text = token.get_secret_value().strip()
    if not re.fullmatch(r"\d+:[\w-]+", text, re.ASCII):
        raise ValueError("must be a token from @BotFather: digits, a colon, then letters")
    return SecretStr(text)


def _secret(secret: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[\w-]{1,256}", secret.get_secret_value(), re.ASCII):
        raise ValueError("must be up to 256 Latin letters, digits, _ and -")
    return secret


def _key(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not re.fullmatch(r"[!-~]+", text):
        raise ValueError("must be Latin letters, digits and signs, with no spaces")
    return SecretStr(text)


def _url(text: str) -> str:
    try:
        parts = urlsplit(text)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"[\s{}]", text):
        raise ValueError("must be an address that starts with http:// or https://")
    return text


def _proxy(proxy: SecretStr) -> SecretStr:
    """curl writes socks5h for a proxy that looks names up itself, as ours always does."""
    text = re.sub("(?i)^socks5h:", "socks5:", proxy.get_secret_value().strip())
    try:
        parts = urlsplit(text)
        sound = parts.scheme in ("http", "socks5") and parts.hostname and parts.port
    except ValueError:
        sound = False
    if not sound or not re.fullmatch(r"\w+://[^/?#\s]+/?", text):
        raise ValueError(
            "must look like socks5://host:1080 or http://user:password@host:3128, "
            "with any / ? # in the password percent-encoded; an MTProto proxy will not do"
        )
    if not unquote(text).isascii():
        raise ValueError("must be Latin letters, digits and signs, the password too")
    return SecretStr(text)


def _address(text: str) -> Address:
    """A bare port means loopback."""
    host, _, port = text.strip().rpartition(":")
    if not port.isdecimal() or not 0 < int(port) < 65536:
        raise ValueError("must be a port from 1 to 65535, or host:port")
    return Address(host.strip("[]") or "127.0.0.1", int(port))


def _chats(text: str) -> frozenset[int]:
    numbers = text.replace(",", " ").split()
    if not numbers or not all(re.fullmatch(r"-?\d+", number) for number in numbers):
        raise ValueError("must be chat ids with commas between them, such as -1001234567890,42")
    return frozenset(map(int, numbers))


Url = Annotated[str, AfterValidator(_url)]
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)]


class _Sources(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", validate_default=False)

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], *_: Any, **usual: PydanticBaseSettingsSource
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """pydantic would read `.env` in one fixed encoding."""
        text = read_text(ENV_FILE) if Path(ENV_FILE).is_file() else ""
        saved = {
            key.lower(): value
            for key, value in dotenv_values(stream=StringIO(text)).items()
            if value
        }
        return (
            usual["init_settings"],
            usual["env_settings"],
            InitSettingsSource(settings_cls, saved),
        )

    @classmethod
    def load(cls) -> Self:
        """The line names the setting but never its value, which may be a secret."""
        try:
            return cls()
        except ValidationError as error:
            fault = error.errors()[0]
            name = str(fault["loc"][0]).upper() if fault["loc"] else ""
            cause = re.sub(r"^(Value error,|Input) ", "", fault["msg"])
            if fault["type"] == "missing":
                cause = "is not set: get a token from @BotFather and put it in .env"
            raise Failure(f"{name} {cause}".strip()) from None


class TokenSetting(_Sources):
    """Only whether there is one, however malformed."""

    bot_token: SecretStr | None = None


class StorageSettings(_Sources):
    db_path: Annotated[Path, AfterValidator(Path.expanduser)] = Path("sekundant.db")


class ReaderSettings(_Sources):
    reader_url: Url | None = None
    reader_model: str | None = None
    reader_key: Annotated[SecretStr, AfterValidator(_key)] | None = None
    reader_timeout: float = Field(default=ReaderConfig.timeout, gt=0, allow_inf_nan=False)
    reader_daily_calls: int | None = Field(default=None, gt=0)

    @model_validator(mode="after")
    def _reader_is_whole(self) -> Self:
        if self.reader_url and not self.reader_model:
            raise ValueError("READER_URL needs READER_MODEL, the model's name on that server")
        if not self.reader_url and (self.reader_model or self.reader_key):
            given = "READER_MODEL" if self.reader_model else "READER_KEY"
            raise ValueError(f"{given} needs READER_URL, the server's address ending in /v1")
        return self

    @property
    def reader(self) -> ReaderConfig | None:
        if not self.reader_url or not self.reader_model:
            return None
        key = self.reader_key.get_secret_value() if self.reader_key else None
        return ReaderConfig(
            self.reader_url, self.reader_model, key, self.reader_timeout, self.reader_daily_calls
        )


class Settings(StorageSettings, ReaderSettings):
    bot_token: Annotated[SecretStr, AfterValidator(_token)]
    telegram_api_url: Url = "https://api.telegram.org"
    telegram_proxy: Annotated[SecretStr, AfterValidator(_proxy)] | None = None
    allowed_chats: Annotated[frozenset[int] | None, NoDecode, BeforeValidator(_chats)] = None
    webhook_url: Url | None = None
    webhook_secret: Annotated[SecretStr, AfterValidator(_secret)] | None = None
    webhook_listen: Annotated[Address, NoDecode, BeforeValidator(_address)] = _address("8080")
    metrics_listen: Annotated[Address | None, NoDecode, BeforeValidator(_address)] = None
    rate_limits: bool = True
    log_level: LogLevel = "info"

    @model_validator(mode="after")
    def _webhook_has_a_secret(self) -> Self:
        if self.webhook_url and not self.webhook_secret:
            raise ValueError("WEBHOOK_URL needs WEBHOOK_SECRET, or anybody could post updates")
        return self

    @property
    def secrets(self) -> list[str]:
        hidden = [self.bot_token.get_secret_value().partition(":")[2]]
        if self.telegram_proxy:
            password = urlsplit(self.telegram_proxy.get_secret_value()).password or ""
            hidden += [password, unquote(password)]
        return hidden + [s.get_secret_value() for s in (self.webhook_secret, self.reader_key) if s]
