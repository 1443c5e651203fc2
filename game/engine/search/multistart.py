"""The search for towns that are too large to solve exactly.

It starts afresh until several attempts end on the same plan. In each, a Lagrangian relaxation
proposes whole plans, local search proposes small changes, and crossover keeps what is good in a
proposal. A town too large for the relaxation is searched through coresets of it.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from math import inf

from game.engine.arrays import Spots, as_points, as_spots
from game.engine.search.annealing import annealed, suits_annealing
from game.engine.search.budget import SECOND, Work
from game.engine.search.coreset import coreset
from game.engine.search.crossover import Population
from game.engine.search.lagrangian import Lagrangian
from game.engine.search.lloyd import settled
from game.engine.search.local_search import perturbed, refined, relocated, shaken
from game.engine.search.problem import Clustering, Problem
from game.engine.starts import place_trucks
from game.engine.town import Town

LAGRANGIAN_TOWN = 3200  # the most places that the relaxation takes
MUTATED_TOWN = 40_000  # beyond this a mutation costs more than it is likely to save
CORESET_PER_TRUCK, LARGE_CORESET = 100, 25_000
MAX_VACANT = 1000  # of more vacant driveways, only this many are tried until the search is over
EXTRA_TRUCKS = (0, 0, 1, -1)  # from round to round, so that the population has all three sizes
PROMISING = 1.004  # a clustering this near the best is worth refining
AGREED = 1 + 1e-7
FRUITFUL = 1 + 1e-5  # a large town can always save a little more, house by house


def work_budget(problem: Problem) -> float:
    """The work that a search gets unless it is given a time."""
    most = 3.3 if len(problem.town) <= LAGRANGIAN_TOWN else 6.5
    return most * SECOND * min(1, 0.1 + problem.trucks / 25)


def with_fewer_driveways(problem: Problem) -> Work[Problem]:
    if len(problem.vacant) <= MAX_VACANT:
        return problem
    sample = yield from coreset(problem, Town(as_points(problem.vacant)), MAX_VACANT)
    return replace(problem, vacant=sample.spots)


class Multistart:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._finished: Population | None = None  # the best of all the finished attempts
        self._attempt: Population | None = None
        self._coreset_search: Multistart | None = None

    @property
    def leader(self) -> Spots | None:
        """The best trucks so far; until there are any for this town, the best for its coreset."""
        if bests := [kept.best for kept in (self._finished, self._attempt) if kept]:
            return min(bests, key=lambda best: best.cost).spots
        return self._coreset_search.leader if self._coreset_search else None

    def run(self, agreeing: float, to_beat: float = inf) -> Work[None]:
        """Attempts until this many have ended on the best plan; or two, if it costs too much."""
        self._problem = yield from with_fewer_driveways(self._problem)
        is_small = len(self._problem.town) <= LAGRANGIAN_TOWN
        attempt = self._by_lagrangian if is_small else self._by_coreset
        ends: list[float] = []
        while True:
            population = yield from attempt()
            ends.append(population.best.cost)
            if self._finished:
                for clustering in population.clusterings:
                    yield from self._finished.recombine(clustering)
            else:
                self._finished = population
            least = self._finished.best.cost
            if sum(cost <= least * AGREED for cost in ends) >= (agreeing if least < to_beat else 2):
                return

    def _by_lagrangian(self) -> Work[Population]:
        problem = self._problem
        start = place_trucks(problem.town, problem.trucks, seed=int(problem.rng.integers(2**63)))
        yield problem.trucks * (40 + 0.01 * len(problem.town))
        first = yield from refined((yield from settled(problem, as_spots(start))))
        population = self._attempt = Population(first)
        for _ in range(problem.trucks // 4):
            yield from _try(population, (yield from _mutated(population.best, relocated)))
        lagrangian, extras, fruitless_rounds = Lagrangian(population.best), cycle(EXTRA_TRUCKS), 0
        while fruitless_rounds < 2 + problem.trucks // 4:
            before = population.best.cost
            trucks = problem.trucks + next(extras)
            for spots in (yield from lagrangian.iterate(population.best, trucks)):
                lagrangian.add_sites((yield from _try(population, spots)))
            for mutation in (relocated, relocated, perturbed):
                spots = yield from _mutated(population.best, mutation)
                lagrangian.add_sites((yield from _try(population, spots)))
            fruitless_rounds = 0 if population.best.cost * AGREED < before else fruitless_rounds + 1
        return population

    def _by_coreset(self) -> Work[Population]:
        problem = self._problem
        if len(problem.town) > MUTATED_TOWN:
            spots = yield from self._solve_coreset(LARGE_CORESET, share=0.6, agreeing=2)
            self._attempt = Population((yield from settled(problem, spots, max_steps=20)))
            return self._attempt
        size = min(LAGRANGIAN_TOWN, CORESET_PER_TRUCK * problem.trucks)
        spots = yield from self._solve_coreset(size, share=0.25, agreeing=1)
        first = yield from refined((yield from settled(problem, spots)))
        population = self._attempt = Population(first)
        if suits_annealing(first):
            yield from _improve(population, annealed, patience=problem.trucks // 25)
        mutations = cycle((perturbed, shaken, relocated))

        def mutant(best: Clustering) -> Work[Clustering]:
            return (yield from settled(problem, (yield from _mutated(best, next(mutations)))))

        yield from _improve(population, mutant, patience=2 + problem.trucks // 2)
        return population

    def _solve_coreset(self, size: int, share: float, agreeing: int) -> Work[Spots]:
        """The best trucks for a fresh coreset, found with a share of the budget."""
        smaller = yield from coreset(self._problem, self._problem.town, size)
        search = self._coreset_search = Multistart(replace(self._problem, town=smaller))
        left = share * work_budget(self._problem)
        for done in search.run(agreeing):
            yield done
            left -= done
            if left <= 0 and search.leader is not None:
                break
        assert search.leader is not None
        return search.leader


def _improve(
    population: Population, vary: Callable[[Clustering], Work[Clustering]], patience: int
) -> Work[None]:
    """Offer variations of the best clustering, until so many in a row have been fruitless."""
    fruitless = 0
    while fruitless < patience:
        before = population.best.cost
        yield from population.recombine((yield from vary(population.best)))
        fruitless = 0 if population.best.cost * FRUITFUL < before else fruitless + 1


def _try(population: Population, spots: Spots) -> Work[Clustering]:
    """Settle these trucks, and offer the clustering to the population."""
    clustering = yield from settled(population.best.problem, spots)
    cost_to_beat = population.cost_to_beat(len(spots))
    if cost_to_beat * AGREED < clustering.cost < cost_to_beat * PROMISING:
        clustering = yield from refined(clustering)
    yield from population.recombine(clustering)
    return clustering


def _mutated(clustering: Clustering, mutation: Callable[[Clustering], Spots]) -> Work[Spots]:
    yield 200 + 0.08 * len(clustering.problem.town)
    return mutation(clustering)
