"""A fitted mapping from features to one number, stored as arrays and ONNX."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np

from parecido.cores import thread_map
from parecido.files import read_json, write_json
from parecido.learning.columns import Features
from parecido.resources.runtime import open_session

_ROWS_PER_RUN = 512


def log_odds(probability: np.ndarray) -> np.ndarray:
    bounded = np.clip(probability, 1e-5, 1 - 1e-5)
    return np.log(bounded / (1 - bounded))


class Member(Protocol):
    def predict(self, inputs: np.ndarray) -> np.ndarray: ...

    def stored(self) -> "StoredMember": ...


@dataclass
class StoredMember:
    """The graph's last output times `readout` is the prediction."""

    graph: bytes
    readout: list[float]
    is_probability: bool

    @cached_property
    def _session(self) -> Any:
        return open_session(self.graph)

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        value = self._session.run(None, {"X": inputs})[-1].reshape(len(inputs), -1) @ self.readout
        return log_odds(value) if self.is_probability else value

    def stored(self) -> Self:
        return self


@dataclass
class Scaling:
    """Keeps values within the training range, standardises them, and compresses the latent columns."""

    low: np.ndarray
    high: np.ndarray
    mean: np.ndarray
    spread: np.ndarray
    latent: np.ndarray
    projection: np.ndarray

    def apply(self, values: np.ndarray) -> np.ndarray:
        scaled = (np.minimum(np.maximum(values, self.low), self.high) - self.mean) / self.spread
        if self.projection.size:
            return np.hstack([scaled.compress(~self.latent, 1), scaled.compress(self.latent, 1) @ self.projection])
        return scaled


@dataclass
class Head:
    """The weighted sum of its members' predictions, plus `offset`."""

    columns: list[str]
    scaling: Scaling
    members: list[Member]
    weights: list[float]
    offset: float = 0.0

    def predict(self, features: Features) -> np.ndarray:
        starts = range(0, len(features.values), _ROWS_PER_RUN)
        parts = [features.rows(slice(start, start + _ROWS_PER_RUN)) for start in starts]
        return np.concatenate(thread_map(lambda part: self.predict_values(part.take(self.columns)), parts))

    def predict_values(self, values: np.ndarray) -> np.ndarray:
        inputs = self.scaling.apply(values)
        return np.array(self.weights) @ [member.predict(inputs) for member in self.members] + self.offset

    def save(self, folder: Path) -> None:
        members = [member.stored() for member in self.members]
        described = [{"readout": member.readout, "is_probability": member.is_probability} for member in members]
        content = {"columns": self.columns, "members": described, "weights": self.weights, "offset": self.offset}
        write_json(folder / "head.json", content)
        for number, member in enumerate(members):
            (folder / f"member{number}.onnx").write_bytes(member.graph)
        for name, array in vars(self.scaling).items():
            np.save(folder / f"{name}.npy", array)

    @classmethod
    def load(cls, folder: Path) -> Self:
        content = read_json(folder / "head.json")
        members: list[Member] = [
            StoredMember((folder / f"member{number}.onnx").read_bytes(), **member)
            for number, member in enumerate(content.pop("members"))
        ]
        scaling = Scaling(**{name: np.load(folder / f"{name}.npy") for name in Scaling.__annotations__})
        return cls(scaling=scaling, members=members, **content)
