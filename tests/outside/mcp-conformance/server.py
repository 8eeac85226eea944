"""The tools that the conformance suite asks for by name, served over HTTP by the official SDK."""

import sys
from typing import Any

import uvicorn
from mcp import types
from mcp.server import Server, ServerRequestContext

TEXT = {"type": "text", "text": "This is a simple text response for testing."}
IMAGE = {"type": "image", "mimeType": "image/png", "data": "iVBORw0KGgo="}
AUDIO = {"type": "audio", "mimeType": "audio/wav", "data": "UklGRg=="}
RESOURCE = {
    "type": "resource",
    "resource": {"uri": "test://resource", "mimeType": "text/plain", "text": "Embedded"},
}

OPEN = {"type": "object", "additionalProperties": True}
# One use of each keyword that must reach a client unchanged.
KEYWORDS = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "type": "object",
    "$defs": {"address": {"$anchor": "addressDef", "type": "object"}},
    "properties": {
        "address": {"$ref": "#/$defs/address"},
        "phone": {},
        "email": {},
        "contactMethod": {},
    },
    "allOf": [{"anyOf": [{"required": ["phone"]}, {"required": ["email"]}]}],
    "if": {"required": ["contactMethod"]},
    "then": {"required": ["phone"]},
    "else": {"required": ["email"]},
    "additionalProperties": False,
}

READS: dict[str, list[Any]] = {
    "greet": [],
    "json_schema_2020_12_tool": [TEXT],
    "test_audio_content": [AUDIO],
    "test_embedded_resource": [RESOURCE],
    "test_error_handling": [TEXT],
    "test_image_content": [IMAGE],
    "test_logging_tool": [TEXT],
    "test_multiple_content_types": [TEXT, IMAGE, RESOURCE],
    "test_simple_text": [TEXT],
    "test_streaming_elicitation": [TEXT],
}
# A write waits for approval, which is what makes it a task.
WRITES = ["slow_compute", "failing_job"]


async def list_tools(_context: ServerRequestContext[Any], _params: object) -> types.ListToolsResult:
    def describe(name: str) -> types.Tool:
        schema = KEYWORDS if name == "json_schema_2020_12_tool" else OPEN
        return types.Tool(
            name=name,
            input_schema=schema,
            annotations=types.ToolAnnotations(read_only_hint=name in READS),
        )

    return types.ListToolsResult(tools=[describe(name) for name in [*READS, *WRITES]])


async def call_tool(
    _context: ServerRequestContext[Any], params: types.CallToolRequestParams
) -> types.CallToolResult:
    fails = params.name in ("test_error_handling", "failing_job")
    content = READS.get(params.name, [TEXT])
    if params.name == "greet":
        content = [{"type": "text", "text": f"Hello, {(params.arguments or {})['name']}!"}]
    return types.CallToolResult.model_validate({"content": content, "isError": fails})


server = Server("fixtures", on_list_tools=list_tools, on_call_tool=call_tool)
uvicorn.run(
    server.streamable_http_app(), host="127.0.0.1", port=int(sys.argv[1]), log_level="warning"
)
