"""The one table of metrics."""

from typing import TypeVar

from normeval.base.registry import Registry
from normeval.metrics.base import Metric

MetricType = TypeVar("MetricType", bound=type[Metric])

METRICS: Registry[Metric] = Registry(
    "metric", Metric, package="normeval.metrics", group="normeval.metrics"
)


def register_metric(metric: MetricType) -> MetricType:
    """Class decorator that makes a `Metric` subclass available to policies under its `name`."""
    METRICS.register(metric)
    return metric
