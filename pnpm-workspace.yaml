packages:
  - adapters
  - packages/*
  - tests

allowBuilds:
  "@anthropic-ai/claude-code": true
  # Gemini CLI runs without these two, which would be downloaded or compiled.
  "@github/keytar": false
  node-pty: false
  node: true
  # Its install script may download with npm; the tests run the binary that is installed beside it.
  opencode-ai: false
  protobufjs: false
  # Its install script writes to the contributor's ~/.grok.
  "@xai-official/grok": false

catalog:
  "@types/node": ^20.19.43
  execa: ^9.6.1
  smol-toml: ^1.9.1
  zod: ^4.6.7
