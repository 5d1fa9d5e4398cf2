"""Importing this does the slow part of start-up, once, in the parent that bots are forked from."""

import gc

import bot.cli
import bot.service.main  # noqa: F401
import nlp
from bot.telegram.speed import build_types

build_types()
nlp.warm_up()
gc.freeze()
