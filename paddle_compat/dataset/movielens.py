"""MovieLens 1M (GroupLens; Harper and Konstan, 2015).

A sample is the user's id, gender, age and job, the film's id, genres and title words, and `[2 * stars - 5]`.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..reader._combining import Reader
from ..text.datasets.movielens import MovieInfo, Movielens, UserInfo, age_table

__all__ = [
    "age_table", "get_movie_title_dict", "max_job_id", "max_movie_id", "max_user_id", "movie_categories", "movie_info",
    "test", "train", "user_info",
]  # fmt: skip


@functools.cache
def _tables() -> Movielens:
    state = np.random.get_state()  # Only the readers seed NumPy, as Paddle's do.
    tables = Movielens(mode="test", test_ratio=0)
    np.random.set_state(state)
    return tables


def _samples(mode: str, rand_seed: int, test_ratio: float) -> Iterator[list[Any]]:
    for record in Movielens(None, mode, test_ratio, rand_seed).data:
        yield [*(field[0] for field in record[:5]), *record[5:]]


def train(rand_seed: int = 0, test_ratio: float = 0.1) -> Reader:
    """The ratings that a seeded draw leaves for training."""
    return lambda: _samples("train", rand_seed, test_ratio)


def test(rand_seed: int = 0, test_ratio: float = 0.1) -> Reader:
    """The other ratings."""
    return lambda: _samples("test", rand_seed, test_ratio)


def movie_info() -> dict[int, MovieInfo]:
    """The films by id."""
    return _tables().movie_info


def user_info() -> dict[int, UserInfo]:
    """The users by id."""
    return _tables().user_info


def movie_categories() -> dict[str, int]:
    """The ids of the genres."""
    return _tables().categories_dict


def get_movie_title_dict() -> dict[str, int]:
    """The ids of the words in the titles."""
    return _tables().movie_title_dict


def max_movie_id() -> int:
    """The largest id of a film."""
    return max(movie_info())


def max_user_id() -> int:
    """The largest id of a user."""
    return max(user_info())


def max_job_id() -> int:
    """The largest id of a job."""
    return max(user.job_id for user in user_info().values())
