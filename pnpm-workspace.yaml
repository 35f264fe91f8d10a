packages:
  - adapters
  - packages/*
  - tests

allowBuilds:
  "@anthropic-ai/claude-code": true
  node: true
  protobufjs: false
  # Its install script writes to the contributor's ~/.grok.
  "@xai-official/grok": false

catalog:
  "@types/node": ^20.19.43
  execa: ^9.6.1
  smol-toml: ^1.9.1
  zod: ^4.6.7
