"""The operators that are measured, with a module for each family."""

from bench.cases import Case
from bench.families import (
    activations,
    attention,
    binary,
    comparisons,
    fill,
    index,
    linalg,
    losses,
    matmul,
    movement,
    norm,
    optimisers,
    random,
    reduce,
    search,
    sequences,
    sort,
    special,
    ternary,
    unary,
    windows,
)
from bench.workloads import Workload

_FAMILIES = {
    "unary": unary.FAMILY,
    "binary": binary.FAMILY,
    "ternary": ternary.FAMILY,
    "comparisons": comparisons.FAMILY,
    "special": special.FAMILY,
    "activations": activations.FAMILY,
    "fill": fill.FAMILY,
    "movement": movement.FAMILY,
    "index": index.FAMILY,
    "reduce": reduce.FAMILY,
    "norm": norm.FAMILY,
    "matmul": matmul.FAMILY,
    "attention": attention.FAMILY,
    "windows": windows.FAMILY,
    "losses": losses.FAMILY,
    "optimisers": optimisers.FAMILY,
    "search": search.FAMILY,
    "sort": sort.FAMILY,
    "linalg": linalg.FAMILY,
    "random": random.FAMILY,
    "sequences": sequences.FAMILY,
}
_FAMILY_NAMES = {operator: name for name, family in _FAMILIES.items() for operator in family.workloads}

HEADLINES = [case for module in (sort, random, index, sequences, linalg) for case in module.FAMILY.headlines]
ROWS = [case for family in _FAMILIES.values() for case in family.rows]
SWEEP = [case for family in _FAMILIES.values() for case in family.sweep]
SCALE = HEADLINES + [case for family in _FAMILIES.values() for case in family.scale]


def family_of(case: Case) -> str:
    """Empty for the sampler."""
    return _FAMILY_NAMES.get(case.operator, "")


def build(case: Case) -> Workload:
    return _FAMILIES[family_of(case)].workloads[case.operator](case.type_name, case.shape, **case.options)
