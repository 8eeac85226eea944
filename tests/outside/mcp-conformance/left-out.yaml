# The scenarios, or single checks, that do not apply to a gateway for tools. They still run, and any
# other failure, or one of these passing, fails the step.
server:
  # Only tools pass the gate: it has no resources, prompts or completions, and declares none.
  - caching:sep-2549-prompts-list-caching-hints
  - caching:sep-2549-resources-list-caching-hints
  - caching:sep-2549-resources-templates-list-caching-hints
  - completion-complete
  - input-required-result-non-tool-request
  - prompts-get-embedded-resource
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-with-image
  - prompts-list
  - resources-list
  - resources-read-binary
  - resources-read-text
  - resources-subscribe
  - resources-templates-read
  - resources-unsubscribe
  - sep-2164-resource-not-found

  # Nothing that a tool says leaves before its record is committed, so no progress or log is relayed.
  - logging-set-level
  - tools-call-with-logging
  - tools-call-with-progress

  # What was approved is what runs, so a tool cannot ask a client for samples, roots or form input on
  # the way. The gate's one elicitation is a link, which tests/outside/mcp-clients covers.
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  - input-required-result-basic-elicitation
  - input-required-result-basic-list-roots
  - input-required-result-basic-sampling
  - input-required-result-capability-check
  - input-required-result-missing-input-response
  - input-required-result-multi-round
  - input-required-result-multiple-input-requests
  - input-required-result-request-state
  - input-required-result-result-type
  - input-required-result-tampered-state
  - tasks-mrtr-composition
  - tasks-mrtr-input
  - tools-call-elicitation
  - tools-call-sampling

  # No tool needs a capability of its client: every client can be told that a call is pending.
  - server-stateless:sep-2575-missing-capability-http-400
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - tasks-required-task-error

  # Every failure of a call is a result for the model, so no task ends in a protocol error.
  - tasks-lifecycle:sep-2663-tasks-get-status-failed

  # `x-mcp-header` is removed from schemas, to keep callers' data out of headers.
  - http-custom-header-server-validation

  # These only warn that there is no session, without which there are no streams to resume.
  - server-sse-multiple-streams:server-sse-multiple-streams-session
  - server-sse-polling:server-sse-polling-session
