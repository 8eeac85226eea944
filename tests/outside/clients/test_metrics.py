"""Prometheus's own parser reads our metrics."""

import httpx
from prometheus_client.parser import text_string_to_metric_families


def test_the_metrics_parse_and_are_described(agent: httpx.Client) -> None:
    agent.post("/dispatch", json={"tool": "get_order", "input": {"id": "M"}, "user": "mo"})
    text = agent.get("/metrics").raise_for_status().text
    families = {family.name: family for family in text_string_to_metric_families(text)}
    assert families["countersign_calls"].type == "counter"
    assert families["countersign_call_duration_seconds"].type == "histogram"
    assert all(family.documentation for family in families.values())
