"""Writes model.json: the five algorithms by SciPy's adaptive quadrature, some quantiles, and fits.

It shares no method with src/model: every rate and utility is an integral over the prior at a score
found by brentq, and the gamma-rule for many groups is a search over the highest rate.
Run from the project's root: python test/reference/model.py
"""

import json
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import integrate, optimize, special, stats

# The searches for a bracket visit scores so extreme that quad warns.
warnings.simplefilter("ignore", integrate.IntegrationWarning)


class Group:
    def __init__(self, share, quality, noise, bias=0, sign=1):
        self.share, self.noise, self.bias, self.sign = share, noise, bias, sign
        self.quality = quality
        self.kind = quality.get("distribution", "normal")

    def expect(self, f, centre):
        """The mean of f(quality), where f changes only near `centre`."""
        q, sign = self.quality, self.sign
        if self.kind == "empirical":
            return np.average(f(sign * np.array(q["values"], float)), weights=q["counts"])
        if self.kind == "normal":
            ends = (q["mean"] - 12 * q["sd"], q["mean"] + 12 * q["sd"])
            density = lambda w: bell((w - q["mean"]) / q["sd"]) / q["sd"]
        elif self.kind == "uniform":
            ends, density = (q["min"], q["max"]), lambda w: 1 / (q["max"] - q["min"])
        elif self.kind == "beta":
            # Near each end, a power of the distance to it takes away the density's pole.
            total, near = 0, sign * centre + self.noise * np.arange(-8, 9, 2)
            for a, b, flip in [(q["alpha"], q["beta"], False), (q["beta"], q["alpha"], True)]:
                at = lambda u: 1 - u ** (1 / a) if flip else u ** (1 / a)
                cuts = [c**a for c in (1 - near if flip else near) if 0 < c < 0.5]
                piece = lambda u: f(sign * at(u)) * (1 - u ** (1 / a)) ** (b - 1) / a / special.beta(a, b)
                total += quad(piece, 0, 0.5**a, cuts)
            return total
        else:
            scale, shape = q["scale"], q["shape"]
            top = max(sign * centre, scale) + 12 * self.noise
            ends, density = (scale, top), lambda w: shape * scale**shape / w ** (shape + 1)
        cuts = [c for c in sign * centre + self.noise * np.arange(-8, 9, 2) if ends[0] < c < ends[1]]
        total = quad(lambda w: f(sign * w) * density(w), *ends, cuts)
        if self.kind == "pareto":
            total += (scale / top) ** shape * f(sign * top * shape / (shape - 1))
        return total

    def rate(self, score):
        s = score + self.bias
        return self.expect(lambda w: special.ndtr((w - s) / self.noise), s)

    def total(self, score):
        s = score + self.bias
        return self.expect(lambda w: w * special.ndtr((w - s) / self.noise), s)

    def posterior(self, score):
        s = score + self.bias
        kernel = lambda w: bell((w - s) / self.noise)
        return self.expect(lambda w: w * kernel(w), s) / self.expect(kernel, s)

    def cut(self, rate):
        rate, reach = min(max(rate, 1e-13), 1 - 1e-11), 1
        while self.rate(-reach) < rate:
            reach *= 2
        low, reach = -reach, 1
        while self.rate(reach) > rate:
            reach *= 2
        return optimize.brentq(lambda s: self.rate(s) - rate, low, reach, xtol=1e-13)


def bell(z):
    return np.exp(-z * z / 2) / np.sqrt(2 * np.pi)


def quad(f, low, high, cuts):
    return integrate.quad(f, low, high, points=sorted(cuts) or None, epsabs=0, epsrel=1e-10, limit=400)[0]


def two_groups(groups, budget, gamma):
    a, b = groups
    other = lambda x: (budget - a.share * x) / b.share
    low, high = max(0, (budget - b.share) / a.share), min(1, budget / a.share)

    def balance(key):
        gap = lambda x: key(a, a.cut(x)) - key(b, b.cut(other(x)))
        if gap(low) <= 0 or gap(high) >= 0:
            return low if gap(low) <= 0 else high
        return optimize.brentq(gap, low, high, xtol=1e-10 * budget)

    ruled = lambda x: np.clip(x, budget / (a.share + b.share / gamma), budget / (a.share + b.share * gamma))
    plain, best = balance(lambda _, s: s), balance(Group.posterior)
    chosen = dict(oblivious=plain, gammaOblivious=ruled(plain), parity=budget, gammaBayesian=ruled(best), bayesian=best)
    utility = lambda rates: sum(g.share * g.total(g.cut(x)) for g, x in zip(groups, rates) if x > 1e-13) / budget
    return {name: dict(rates=[x, other(x)], utility=utility([x, other(x)])) for name, x in chosen.items()}


def many_normal(specs, budget, gamma):
    p, noise, bias = (np.array([g[key] for g in specs]) for key in ("share", "noise", "bias"))
    mean, sd = (np.array([g["quality"][key] for g in specs]) for key in ("mean", "sd"))
    spread = np.hypot(sd, noise)
    total = lambda x, centre, width: p @ (centre * x + width * bell(special.ndtri(x)))

    def solve(centre, width, gamma):
        def at(floor, cap):
            rates = lambda t: np.clip(special.ndtr((centre - t) / width), floor, cap)
            return rates(optimize.brentq(lambda t: p @ rates(t) - budget, -200, 200, xtol=1e-14))

        if gamma == 0:
            return at(0, 1)
        low, high = budget * (1 + 1e-12), min(1, budget / gamma) * (1 - 1e-12)
        for _ in range(100):
            left, right = low + (high - low) / 3, high - (high - low) / 3
            better = total(at(gamma * left, left), centre, width) > total(at(gamma * right, right), centre, width)
            low, high = (low, right) if better else (left, high)
        return at(gamma * low, low)

    score, expected = (mean - bias, spread), (mean, sd**2 / spread)
    chosen = dict(
        oblivious=solve(*score, 0),
        gammaOblivious=solve(*score, gamma),
        parity=np.full(len(p), budget),
        gammaBayesian=solve(*expected, gamma),
        bayesian=solve(*expected, 0),
    )
    return {name: dict(rates=list(x), utility=total(x, *expected) / budget) for name, x in chosen.items()}


normal = dict(mean=1, sd=1)
uniform = dict(distribution="uniform", min=0, max=1)
beta = lambda alpha, beta: dict(distribution="beta", alpha=alpha, beta=beta)
pareto = lambda shape: dict(distribution="pareto", scale=1, shape=shape)
grades = dict(distribution="empirical", values=[1, 2, 3, 4, 5], counts=[5, 20, 40, 30, 5])

pairs = [
    (normal, 3, normal, 0.2, [1e-6, 0.1, 0.95], 1),
    (uniform, 3, uniform, 0.2, [1e-6, 0.1, 0.7], 1),
    (beta(2, 5), 0.3, beta(2, 5), 0.05, [0.001, 0.1, 0.7], 1),
    (beta(0.3, 0.5), 0.2, beta(40, 60), 0.01, [0.05, 0.5], 1),
    (pareto(3), 3, pareto(3), 0.2, [1e-4, 0.1, 0.5], 1),
    (pareto(1.05), 3, pareto(1.1), 0.2, [0.01, 0.5], 1),
    (pareto(2), 1, normal, 0.5, [0.02, 0.9], 1),
    (pareto(3), 1, beta(2, 5), 0.5, [0.1, 0.8], -1),
    (grades, 1, grades, 0.15, [0.02, 0.3], 1),
    (grades, 0.5, uniform, 1, [0.5], -1),
]
cases = []
for first, first_noise, second, second_noise, budgets, sign in pairs:
    specs = [
        dict(share=0.4, quality=first, noise=first_noise, bias=0.05),
        dict(share=0.6, quality=second, noise=second_noise, bias=0),
    ]
    groups = [Group(**spec, sign=sign) for spec in specs]
    for budget in budgets:
        algorithms = two_groups(groups, budget, 0.8)
        cases.append(dict(groups=specs, mirrored=sign < 0, budget=budget, gamma=0.8, algorithms=algorithms))

random = np.random.default_rng(3)
for count in [3, 3, 4, 5, 8, 12, 50]:
    specs = [
        dict(
            share=share,
            quality=dict(mean=random.normal(1, 0.5), sd=random.uniform(0.5, 2)),
            noise=random.uniform(0, 3),
            bias=random.normal(0, 0.3),
        )
        for share in random.dirichlet(np.ones(count))
    ]
    budget, gamma = random.choice([0.01, 0.2, 0.6, 0.9]), random.choice([0.3, 0.8, 0.95])
    algorithms = many_normal(specs, budget, gamma)
    cases.append(dict(groups=specs, mirrored=False, budget=budget, gamma=gamma, algorithms=algorithms))

limits = [
    dict(freedom=n, student=stats.t.ppf(0.975, n), spread=list(np.sqrt(n / stats.chi2.ppf([0.975, 0.025], n))))
    for n in [1, 2, 4, 10, 49, 50, 100, 10**7]
]

people = pd.DataFrame(dict(group=["A"] * 14 + ["B"] * 11, quality=random.normal(1000, 10, 25)))
for name, kept in dict(score=1, first=1, second=0.8, third=0.5).items():
    people[name] = (people.quality + random.normal(0, 6, 25)).where(random.random(25) < kept)
people["quality"] = people.quality.where(random.random(25) < 0.8)
people = people.round(2)
fits = dict(rows=json.loads(people.to_json(orient="records")), quality={}, ratings={})
for name, rows in people.groupby("group"):
    line = sm.OLS.from_formula("quality ~ score", rows).fit()
    explained = line.params.score**2 * rows.score.var()
    fits["quality"][name] = dict(
        scoreSd=rows.score.std(),
        qualityMean=line.predict(rows).mean(),
        reliability=explained / (explained + line.resid.var()),
    )
    long = rows[["first", "second", "third"]].stack().dropna().rename_axis(["person", "rater"]).reset_index(name="rating")
    between, within = sm.stats.anova_lm(sm.OLS.from_formula("rating ~ C(person)", long).fit()).mean_sq
    counts = long.groupby("person").size()
    typical = (counts.sum() - (counts**2).sum() / counts.sum()) / (len(counts) - 1)
    fits["ratings"][name] = dict(reliability=(between - within) / (between + (typical - 1) * within))

Path(__file__).with_suffix(".json").write_text(json.dumps(dict(cases=cases, limits=limits, fits=fits)) + "\n")
