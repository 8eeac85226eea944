include: [tools/*.yaml]
upstreams:
  files: { mcp: { command: [mcp-server-filesystem, "${FILES}"] } }
  git: { mcp: { command: [mcp-server-git, --repository, "${REPOSITORY}"] } }
