include: [tools/*.yaml]
upstreams:
  fixtures: { mcp: { url: "${FIXTURES}" } }
