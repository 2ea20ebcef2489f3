"""A run: workers that share one set of weights, and the checkpoint that lets it go on later."""

import math
import mmap
import multiprocessing
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass
from multiprocessing.connection import wait
from multiprocessing.synchronize import Barrier
from pathlib import Path

import numpy as np

from p2phearts.bots.hard import features
from p2phearts.bots.hard.network import Weights
from p2phearts.bots.hard.sets import POINTS, Array

from . import soap
from .games import draw_deals, draw_learners
from .gradients import Losses, descend
from .selfplay import Players, practise

_LAST_LAYERS = ("liking", "belief", "worth")
_WARMING_STEPS = 30
_ROUNDS_BETWEEN_SAVES = 25


@dataclass(frozen=True, slots=True)
class Plan:
    """Each pair moves from its first value to its second, between round `start` and round `rounds`."""

    rounds: int
    start: int = 0
    seed: int = 0
    workers: int = 2
    hands: int = 512
    """For each worker in each round."""
    steps: int = 10
    rate: tuple[float, float] = (1e-3, 5e-5)
    temperature: tuple[float, float] = (0.15, 0.03)
    lopsided: tuple[float, float] = (0.15, 0.0)

    sparring: tuple[float, float] = (0.42, 0.42)
    early: int = 50
    """The round whose weights are kept to spar with, or 0 if the run begins with a partner."""

    def at(self, number: int, pair: tuple[float, float]) -> float:
        done = max(number - self.start, 0) / (self.rounds - self.start)
        return pair[0] + (pair[1] - pair[0]) * done


def layer_shapes() -> dict[str, tuple[int, int]]:
    deals = draw_deals(np.random.default_rng(0), 1)
    sight, (overview, _) = features.sight(deals, deals.held[0]), features.overview(deals)
    sizes = {
        "first": (sight.table.shape[1], 256),
        "second": (256, 256),
        "context": (256, 96),
        "card": (sight.options.shape[1], 96),
        "merit": (96, 64),
        "liking": (64, 1),
        "belief": (256, 3 * 52),
        "wide": (overview.shape[1], 256),
        "middle": (256, 128),
        "late": (128, 128),
        "worth": (128, 4),
    }
    return {name: (inputs + 1, outputs) for name, (inputs, outputs) in sizes.items()}


def first_weights(random: np.random.Generator) -> dict[str, Array]:
    scales = {name: 0.02 if name in _LAST_LAYERS else 1 for name in layer_shapes()}
    return {
        name: random.normal(0, scales[name] / shape[0] ** 0.5, shape)
        for name, shape in layer_shapes().items()
    }


class Run:
    def __init__(self, plan: Plan, checkpoint: Path, report: Callable[[str], None]) -> None:
        self._plan, self._checkpoint, self._report = plan, checkpoint, report
        shapes = layer_shapes()
        self.weights = {name: _shared(shape) for name, shape in shapes.items()}
        self._gradients = {name: _shared((plan.workers, *shape)) for name, shape in shapes.items()}
        self._kept = {
            name: {part: _shared(size) for part, size in soap.shapes(*shape).items()}
            for name, shape in shapes.items()
        }
        self._early = {name: _shared(shape) for name, shape in shapes.items()}
        self._stored = (
            self.weights
            | {f"{name} early": array for name, array in self._early.items()}
            | {f"{name} {part}": array for name, kept in self._kept.items() for part, array in kept.items()}
        )
        self._done = 0
        saved = first_weights(np.random.default_rng(plan.seed))
        if checkpoint.exists():
            with np.load(checkpoint) as file:
                saved = dict(file)
            self._done = int(saved.pop("rounds"))
        for name, array in saved.items():
            self._stored[name][:] = array

    def begin_with(self, weights: Weights, partner: Weights) -> None:
        """In place of random weights. A run that is taken up again has its own already."""
        if self._done == 0:
            for name in self.weights:
                self.weights[name][:], self._early[name][:] = weights[name], partner[name]

    def train(self, until: int) -> None:
        """The same plan gives the same weights, wherever it was stopped and taken up again."""
        context = multiprocessing.get_context("fork")
        barrier = context.Barrier(self._plan.workers)
        workers = [
            context.Process(target=self._work, args=(number, until, barrier), daemon=True)
            for number in range(self._plan.workers)
        ]
        for worker in workers:
            worker.start()
        while running := [worker.sentinel for worker in workers if worker.exitcode is None]:
            wait(running)
            if any(worker.exitcode for worker in workers):
                raise ChildProcessError("A worker has failed.")

    def _work(self, worker: int, until: int, barrier: Barrier) -> None:
        plan, log, began = self._plan, [], time.monotonic()
        own = {name: array[worker] for name, array in self._gradients.items()}
        by_size = sorted(self.weights, key=lambda name: self.weights[name].size)
        for number in range(self._done, until):
            random = np.random.default_rng([plan.seed, number, worker])
            deals = draw_deals(random, plan.hands, plan.at(number, plan.lopsided))
            learns = draw_learners(
                random, plan.hands, plan.at(number, plan.sparring) * (number >= plan.early)
            )
            lessons, deals = practise(Players(self.weights, self._early, learns), deals, random)
            moons = (deals.taken & POINTS == POINTS).any(0).mean()
            batches = np.array_split(random.permutation(len(lessons.counts)), plan.steps)
            for step, rows in enumerate(batches, number * plan.steps + 1):
                losses = descend(self.weights, lessons.some(rows), plan.at(number, plan.temperature), own)
                log.append((moons, *astuple(losses)))
                barrier.wait()
                rate = plan.at(number, plan.rate) * min(step / _WARMING_STEPS, 1)
                for name in by_size[worker :: plan.workers]:
                    gradient = self._gradients[name].mean(0) / len(rows)
                    soap.step(self.weights[name], gradient, self._kept[name], step, rate)
                    if number < plan.early:
                        self._early[name][:] = self.weights[name]
                barrier.wait()
            if worker == 0 and ((number + 1) % _ROUNDS_BETWEEN_SAVES == 0 or number + 1 == until):
                self._save(number + 1)
                self._report(_line(number + 1, time.monotonic() - began, *np.mean(log, 0)))
                log.clear()

    def _save(self, rounds: int) -> None:
        partial = self._checkpoint.with_suffix(".partial.npz")
        np.savez(partial, allow_pickle=False, rounds=rounds, **self._stored)
        partial.replace(self._checkpoint)


def _shared(shape: tuple[int, ...]) -> Array:
    """Zeros in memory that forked workers share."""
    return np.frombuffer(mmap.mmap(-1, 4 * math.prod(shape)), np.float32).reshape(shape)


def _line(rounds: int, seconds: float, moons: float, *means: float) -> str:
    losses = Losses(*means)
    return (
        f"round {rounds}, {seconds:.0f} s: entropy {losses.entropy:.3f}, belief {losses.belief:.2f}, "
        f"value {losses.value:.4f}, drift {losses.drift:.4f}, moons {moons:.1%}"
    )
