"""What is measured: the tables of the core operators, the companions and the sampler, and the sweep."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from bench import companions, workloads
from bench.workloads import Workload

_OPERATORS: dict[str, Callable[..., Workload]] = {
    "Sort": workloads.sort,
    "Exponential": workloads.exponential,
    "Scatter": workloads.scatter,
    "Range": partial(workloads.arange, "Range"),
    "Svd": workloads.svd,
    "Arange": partial(workloads.arange, "Arange"),
    "Argsort": companions.argsort,
    "Topk": companions.topk,
    "ArgMax": companions.argmax,
    "Gather": companions.gather,
    "Cast": companions.cast,
    "Div": companions.div,
    "LeTensor": companions.le,
    "MaskedFill": companions.masked_fill,
    "Softmax": companions.softmax,
    "Cumsum": companions.cumsum,
}


@dataclass
class Case:
    operator: str
    type_name: str
    shape: list[int]
    options: dict[str, Any]
    goal: float = 1  # Times faster than the faster peer.
    ceiling_goal: float | None = None  # Fraction of a threaded copy's or fill's speed.

    @property
    def work(self) -> str:
        return ", ".join(
            [f"{self.type_name} {self.shape}", *filter(None, map(_phrase, self.options.items()))]
        )

    def build(self) -> Workload:
        return _OPERATORS[self.operator](self.type_name, self.shape, **self.options)

    def grown(self, times: int) -> "Case":
        """With `times` as many elements, along the first axis."""
        options = dict(self.options)
        if "index_shape" in options:
            options["index_shape"] = [times * options["index_shape"][0], *options["index_shape"][1:]]
        return Case(self.operator, self.type_name, [times * self.shape[0], *self.shape[1:]], options)


def _phrase(option: tuple[str, Any]) -> str:
    name, value = option
    wording = {
        "descending": "descending",
        "in_place": "out of place",
        "index_shape": f"index {value}",
        "index_type": f"{value} index",
        "mask_shape": f"mask {value}",
        "other_shape": f"other {value}",
        "to": f"to {value}",
    }
    return wording.get(name, value if isinstance(value, str) else f"{name} {value}")


def _case(
    operator: str,
    type_name: str,
    shape: list[int],
    goal: float = 1,
    ceiling: float | None = None,
    **options: Any,
) -> Case:
    return Case(operator, type_name, shape, options, goal, ceiling)


TABLE = [
    _case("Sort", "FLOAT", [2**22], 8),
    _case("Sort", "FLOAT", [64, 151936], 6, descending=True),
    _case("Sort", "BF16", [64, 151936], 12),
    _case("Sort", "FLOAT", [65536, 64], 4),
    _case("Sort", "FLOAT", [2048, 2048], 5, dim=0),
    _case("Sort", "INT64", [2**22], 2),
    _case("Sort", "UINT8", [2**22], 5),
    _case("Exponential", "FLOAT", [2**24], 4),
    _case("Exponential", "BF16", [2**24], 4),
    _case("Scatter", "FLOAT", [4096, 4096], 2, index_shape=[4096, 1024], dim=1),
    _case("Scatter", "FLOAT", [4096, 4096], 4, index_shape=[1024, 4096], dim=0),
    _case("Scatter", "FLOAT", [2**24], 2, index_shape=[2**22], dim=0),
    _case("Scatter", "FLOAT", [64, 151936], 1, 0.9, index_shape=[64, 512], dim=1, in_place=False),
    _case("Range", "FLOAT", [2**24], 1.3, 0.9),
    _case("Range", "INT64", [2**24], 1.3, 0.9),
    _case("Svd", "FLOAT", [100000, 3, 3], 40),
    _case("Svd", "FLOAT", [10000, 8, 8], 10),
    _case("Svd", "COMPLEX64", [2000, 16, 16], 5),
    _case("Svd", "FLOAT", [1000, 32, 32], 4),
    _case("Svd", "FLOAT", [64, 128, 128], 2),
    _case("Svd", "FLOAT", [16384, 128], 1.3),
    _case("Svd", "FLOAT", [1024, 1024], 1),
    _case("Svd", "DOUBLE", [1024, 1024], 1),
]

_LOGITS = [64, 151936]
_LOGIT_TYPES = ("FLOAT", "BF16")

COMPANIONS = [
    *(_case("Arange", name, [math.prod(_LOGITS)]) for name in _LOGIT_TYPES),
    *(_case("Argsort", name, _LOGITS) for name in _LOGIT_TYPES),
    *(_case("Topk", name, _LOGITS, 2, k=50) for name in _LOGIT_TYPES),
    *(_case("ArgMax", name, _LOGITS, 2) for name in _LOGIT_TYPES),
    *(_case("Gather", name, _LOGITS, index_shape=_LOGITS) for name in _LOGIT_TYPES),
    _case("Cast", "FLOAT", _LOGITS, to="BF16"),
    _case("Cast", "BF16", _LOGITS, to="FLOAT"),
    *(_case("Div", name, _LOGITS) for name in _LOGIT_TYPES),
    *(_case("Div", name, _LOGITS, other_shape=[64, 1]) for name in _LOGIT_TYPES),
    *(_case("LeTensor", name, _LOGITS) for name in _LOGIT_TYPES),
    *(_case("MaskedFill", name, _LOGITS) for name in _LOGIT_TYPES),
    *(_case("Softmax", name, _LOGITS) for name in _LOGIT_TYPES),
    *(_case("Cumsum", name, _LOGITS) for name in _LOGIT_TYPES),
]

# A whole step of examples/sampler, which measure.py builds for itself.
SAMPLER = [
    *(_case("Sampler", name, _LOGITS, 5) for name in _LOGIT_TYPES),
    *(_case("Sampler", name, [1, 151936], 3) for name in _LOGIT_TYPES),
]

_ORDERS = ("sorted", "reversed", "constant", "few-valued")
_LAYOUTS = ("stride 2", "transposed")


def _sorts() -> Iterator[Case]:
    total = 2**19
    for type_name in ("FLOAT", "BF16", "INT64", "UINT8"):
        for length in (10, 100, 1000, 10**4, 10**5, 10**6):
            yield _case("Sort", type_name, [length])
        for length in (2, 5, 17, 65, 300, 1025, 5000, 70000):
            yield _case("Sort", type_name, [total // length, length])
        for shape in ([3, total // 3], [100, total // 100], [total // 100, 100], [total // 3, 3]):
            yield _case("Sort", type_name, shape, dim=0)
        for data in _ORDERS:
            for shape in ([total], [total // 1000, 1000], [total // 30, 30]):
                yield _case("Sort", type_name, shape, data=data)
        for layout in _LAYOUTS:
            yield _case("Sort", type_name, [500, 1000], layout=layout, descending=True)
    for type_name in ("FLOAT16", "INT8", "INT16", "INT32", "UINT16", "UINT32", "UINT64", "BOOL"):
        for shape in ([total], [total // 300, 300], [total // 20, 20]):
            yield _case("Sort", type_name, shape)


def _generators() -> Iterator[Case]:
    for length in (10, 1000, 30000, 10**6, 10**7):
        for type_name in ("FLOAT", "FLOAT16", "BF16"):
            yield _case("Exponential", type_name, [length])
        for type_name in ("FLOAT", "BF16", "DOUBLE", "INT32", "INT64"):
            yield _case("Range", type_name, [length])
        yield _case("Range", "FLOAT", [length], step=0.25)
    for layout in _LAYOUTS:
        for shape in ([1000, 1000], [300000, 3]):
            yield _case("Exponential", "FLOAT", shape, layout=layout)
    yield _case("Range", "FLOAT16", [60000])
    yield _case("Range", "FLOAT", [10**6], layout="stride 2")


def _scatters() -> Iterator[Case]:
    for type_name in ("FLOAT", "BF16", "INT64", "UINT8", "COMPLEX64"):
        for length, count in ((100, 30), (10**4, 3000), (10**6, 300000), (10**7, 1000), (100, 10**6)):
            yield _case("Scatter", type_name, [length], index_shape=[count], dim=0)
        for rows, columns in ((100, 100), (1000, 1000), (100000, 10), (10, 100000)):
            yield _case("Scatter", type_name, [rows, columns], index_shape=[rows, columns // 3], dim=1)
            yield _case("Scatter", type_name, [rows, columns], index_shape=[rows // 3, columns], dim=0)
    for dim in (0, 1):
        square: dict[str, Any] = {"index_shape": [1000, 1000], "dim": dim}
        for data in (*_ORDERS, "broadcast"):
            yield _case("Scatter", "FLOAT", [1000, 1000], **square, data=data)
        for layout in _LAYOUTS:
            yield _case("Scatter", "FLOAT", [1000, 1000], **square, layout=layout)
        yield _case("Scatter", "FLOAT", [1000, 1000], **square, index_type="INT32")
    for side in (10, 100, 1000, 3000):
        yield _case("Scatter", "FLOAT", [side, side], index_shape=[side, side // 10], dim=1, in_place=False)


def _svds() -> Iterator[Case]:
    for type_name in ("FLOAT", "DOUBLE", "COMPLEX64", "COMPLEX128"):
        for side in (2, 5, 12, 24, 48, 100, 300):
            yield _case("Svd", type_name, [side, side])
            if side < 300:
                yield _case("Svd", type_name, [max(40000 // side**2, 4), side, side])
        for shape in ([3000, 40], [40, 3000], [200, 60, 6], [400, 200], [100000, 2], [3, 30000], [20000, 8]):
            yield _case("Svd", type_name, shape)
    for mode in ("full", "values"):
        for shape in ([2000, 4, 6], [100, 40, 20], [30, 30], [500, 100], [400, 400]):
            yield _case("Svd", "FLOAT", shape, mode=mode)
    for shape in ([500, 8, 8], [200, 200]):
        for data in ("constant", "few-valued"):
            yield _case("Svd", "FLOAT", shape, data=data)
        for layout in _LAYOUTS:
            yield _case("Svd", "FLOAT", shape, layout=layout)


_TINY, _ONE_ROW, _SHORT_ROWS, _SQUARE = [3, 8], [1, 151936], [65536, 16], [1000, 1000]


def _neighbours(operator: str, other_types: Sequence[str], **options: Any) -> Iterator[Case]:
    for shape in (_TINY, _ONE_ROW, _SHORT_ROWS):
        yield _case(operator, "FLOAT", shape, **options)
    yield _case(operator, "FLOAT", _SQUARE, **options, layout="transposed")
    for type_name in other_types:
        yield _case(operator, type_name, _SQUARE, **options)


def _along_an_axis() -> Iterator[Case]:
    for operator, other_types in {
        "Argsort": ("FLOAT16", "DOUBLE", "INT64"),
        "ArgMax": ("FLOAT16", "DOUBLE", "INT32", "INT64"),
        "Softmax": ("FLOAT16", "DOUBLE"),
        "Cumsum": ("FLOAT16", "DOUBLE", "INT32", "INT64"),
    }.items():
        yield from _neighbours(operator, other_types)
        yield _case(operator, "FLOAT", _SQUARE, dim=0)
    yield _case("ArgMax", "FLOAT", _SQUARE, data="sorted")

    yield from _neighbours("Topk", ("FLOAT16", "DOUBLE", "INT32", "INT64"), k=5)
    yield _case("Topk", "FLOAT", _SQUARE, k=5, dim=0)
    for k in (1, 1000, 50000):
        yield _case("Topk", "FLOAT", [8, 151936], k=k)
    for data in ("sorted", "reversed", "few-valued"):
        yield _case("Topk", "FLOAT", [8, 151936], k=50, data=data)

    for shape in (_TINY, _ONE_ROW, _SHORT_ROWS):
        yield _case("Gather", "FLOAT", shape, index_shape=shape)
    for count in (1, 512):
        yield _case("Gather", "FLOAT", _LOGITS, index_shape=[64, count])
    square = partial(_case, "Gather", shape=_SQUARE, index_shape=_SQUARE)
    yield square("INT64")
    yield square("FLOAT", dim=0)
    yield square("FLOAT", layout="transposed")
    yield square("FLOAT", index_type="INT32")


def _elementwise() -> Iterator[Case]:
    for type_name, length in (("FLOAT", 10), ("INT32", 151936), ("INT64", 10**6)):
        yield _case("Arange", type_name, [length])
    yield from _neighbours("Cast", (), to="BF16")
    for type_name in ("FLOAT16", "DOUBLE", "INT32", "INT64"):
        yield _case("Cast", "FLOAT", _SQUARE, to=type_name)
    for type_name in ("FLOAT16", "DOUBLE", "INT64", "BOOL"):
        yield _case("Cast", type_name, _SQUARE, to="FLOAT")
    yield from _neighbours("Div", ("FLOAT16", "DOUBLE", "INT32"))
    yield from _neighbours("LeTensor", ("FLOAT16", "INT32", "INT64"))
    yield from _neighbours("MaskedFill", ("FLOAT16", "INT64"))
    for operator in ("Div", "LeTensor"):
        yield _case(operator, "FLOAT", _SHORT_ROWS, other_shape=[65536, 1])
        yield _case(operator, "FLOAT", _SQUARE, other_shape=[1000])
    yield _case("MaskedFill", "FLOAT", _SQUARE, mask_shape=[1000])


SWEEP = [*_sorts(), *_generators(), *_scatters(), *_svds(), *_along_an_axis(), *_elementwise()]
