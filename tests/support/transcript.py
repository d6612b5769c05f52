"""Transcripts as `scrounger play` prints them: `> command`, then the reply."""

import re


def exchanges(text):
    return [(command, reply.strip()) for command, reply in re.findall(r"^> (.*)\n((?:(?!> ).*\n)*)", text, re.M)]
