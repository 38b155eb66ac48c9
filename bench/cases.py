"""A case names one measurement. The modules of bench/families list theirs with these helpers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bench.workloads import Workload

LOGITS = [64, 151936]
TINY, ONE_ROW, SHORT_ROWS, SQUARE = [3, 8], [1, 151936], [65536, 16], [1000, 1000]
ORDERS = ("sorted", "reversed", "constant", "few-valued")
LAYOUTS = ("stride 2", "transposed")


@dataclass
class Case:
    operator: str
    type_name: str
    shape: list[int]
    options: dict[str, Any]
    goal: float = 1  # Times faster than the faster peer.
    ceiling_goal: float | None = None  # Fraction of a threaded copy's or fill's speed.
    growing_axis: int = 0

    @property
    def work(self) -> str:
        return ", ".join(
            [f"{self.type_name} {self.shape}", *filter(None, map(_phrase, self.options.items()))]
        )

    def grown(self, times: int) -> "Case":
        """With `times` as many elements."""

        def longer(shape: list[int]) -> list[int]:
            return [size * times if axis == self.growing_axis else size for axis, size in enumerate(shape)]

        options = dict(self.options)
        if "index_shape" in options:
            options["index_shape"] = longer(options["index_shape"])
        return Case(self.operator, self.type_name, longer(self.shape), options)


@dataclass
class Family:
    # By operator. Each takes a case's type name, shape and options.
    workloads: Mapping[str, Callable[..., Workload]]
    headlines: Sequence[Case] = ()  # For the section `table`.
    rows: Sequence[Case] = ()  # For the section `families`.
    sweep: Sequence[Case] = ()
    scale: Sequence[Case] = ()  # Besides the headlines.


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
        "transposed": value and f"{value} transposed",
    }
    return wording.get(name, value if isinstance(value, str) else f"{name} {value}")


def case(
    operator: str,
    type_name: str,
    shape: list[int],
    goal: float = 1,
    ceiling: float | None = None,
    **options: Any,
) -> Case:
    return Case(operator, type_name, shape, options, goal, ceiling)


def on_logits(operator: str, goal: float = 1, **options: Any) -> list[Case]:
    return [case(operator, type_name, LOGITS, goal, **options) for type_name in ("FLOAT", "BF16")]


def on_float_logits(*operators: str) -> list[Case]:
    return [case(operator, "FLOAT", LOGITS) for operator in operators]


def neighbours(operator: str, other_types: Sequence[str], **options: Any) -> Iterator[Case]:
    for shape in (TINY, ONE_ROW, SHORT_ROWS):
        yield case(operator, "FLOAT", shape, **options)
    yield case(operator, "FLOAT", SQUARE, **options, layout="transposed")
    for type_name in other_types:
        yield case(operator, type_name, SQUARE, **options)


# A whole step of examples/sampler, which measure.py builds for itself.
SAMPLER = [*on_logits("Sampler", 5), *(case("Sampler", name, ONE_ROW, 3) for name in ("FLOAT", "BF16"))]
