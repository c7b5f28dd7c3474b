"""What passes between us and the child that runs a user's code."""

import base64
import json
import pickle

from .questions import Question

STOP = b"stop\n"
"""Asks a search to end early. The child answers the question all the same."""
WHERE = b"where\n"
"""Asks a child that is out of time which line it is on."""


def line_of(*words: object) -> bytes:
    """Replies are JSON, because unpickling one could run the child's code in our process."""
    return json.dumps(words).encode() + b"\n"


def write_question(question: Question) -> bytes:
    return base64.b64encode(pickle.dumps(question)) + b"\n"


def read_question(line: bytes) -> Question:
    question: Question = pickle.loads(base64.b64decode(line))
    return question
