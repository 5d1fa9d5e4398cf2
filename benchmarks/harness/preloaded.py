"""Importing this does the slow part of start-up, once, in the parent that bots are forked from."""

import gc

import bot.cli
import bot.service.main  # noqa: F401
import nlp

nlp.warm_up()
gc.freeze()
