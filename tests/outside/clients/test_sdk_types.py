"""The providers' own types make the tool calls, and judge our definitions and results."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import httpx
import pytest
from anthropic import types as anthropic
from google.genai import types as gemini
from jsonschema import Draft202012Validator
from openai.types import chat, responses
from openai.types.responses.response_input_param import FunctionCallOutput
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

ASKED = [
    ("read", "get_order", '{"id": "A-1"}', {"id": "A-1"}),
    ("write", "refund_order", '{"id": "A-1", "amount": 5}', {"id": "A-1", "amount": 5}),
    ("wrong", "get_order", "{}", {}),
]


@dataclass
class Api:
    definition: Any
    result: Any
    turn: list[BaseModel]


APIS = {
    "openai": Api(
        chat.ChatCompletionFunctionToolParam,
        chat.ChatCompletionToolMessageParam,
        [
            chat.ChatCompletionMessageFunctionToolCall.model_validate(
                {"type": "function", "id": id, "function": {"name": name, "arguments": text}}
            )
            for id, name, text, _ in ASKED
        ],
    ),
    "openai-responses": Api(
        responses.FunctionToolParam,
        FunctionCallOutput,
        [responses.ResponseReasoningItem(type="reasoning", id="r", summary=[])]
        + [
            responses.ResponseFunctionToolCall(
                type="function_call", id=f"item-{id}", call_id=id, name=name, arguments=text
            )
            for id, name, text, _ in ASKED
        ],
    ),
    "anthropic": Api(
        anthropic.ToolParam,
        anthropic.ToolResultBlockParam,
        [anthropic.TextBlock(type="text", text="One moment.")]
        + [
            anthropic.ToolUseBlock(type="tool_use", id=id, name=name, input=input)
            for id, name, _, input in ASKED
        ],
    ),
    "gemini": Api(
        gemini.Tool,
        gemini.Part,
        [gemini.Part(text="One moment.")]
        + [
            gemini.Part(function_call=gemini.FunctionCall(id=id, name=name, args=input))
            for id, name, _, input in ASKED
        ],
    ),
}


def plain(value: Any) -> Any:
    """The validated value as JSON. Pydantic checks an `Iterable` only as it is consumed."""
    if isinstance(value, BaseModel):
        return value.model_dump(by_alias=True, exclude_none=True)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | Iterator):
        return [plain(item) for item in value]
    return value


def assert_accepted(kind: Any, values: list[Any]) -> None:
    adapter = TypeAdapter(list[kind], config=ConfigDict(extra="forbid"))
    assert plain(adapter.validate_python(values)) == values
    with pytest.raises(ValidationError):
        adapter.validate_python([values[0] | {"misspelled": 1}])


@pytest.mark.parametrize("format", APIS)
def test_definitions_are_accepted(agent: httpx.Client, format: str) -> None:
    tools = agent.get("/tools", params={"format": format}).raise_for_status().json()["tools"]
    assert_accepted(APIS[format].definition, tools)
    defined = tools[0].get("functionDeclarations", tools)
    assert len(defined) == 3
    for tool in (tool.get("function", tool) for tool in defined):
        (key,) = tool.keys() & {"parameters", "input_schema", "parametersJsonSchema"}
        Draft202012Validator.check_schema(tool[key])


@pytest.mark.parametrize("by_alias", [False, True])
@pytest.mark.parametrize("format", APIS)
def test_a_turn_gives_accepted_results(agent: httpx.Client, format: str, by_alias: bool) -> None:
    turn = [block.model_dump(mode="json", by_alias=by_alias) for block in APIS[format].turn]
    batch = {"format": format, "toolCalls": turn, "run": format, "user": "sdk"}
    answer = agent.post("/dispatch/batch", json=batch).raise_for_status().json()
    assert [call["status"] for call in answer["calls"]] == ["succeeded", "pending", "failed"]
    assert_accepted(APIS[format].result, answer["toolResults"])
