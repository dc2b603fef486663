# yaml-language-server: $schema=./policy.schema.json
# Guard's rules for this project. `rulesmith rules` lists the built-in ones, and `rulesmith test` runs your examples.
version: 1

# protected_branches: [main, "release/*"]   # [] if you work on main
# allowed_hosts: [api.example.com]          # may be written to without a question
# disable: [data]                           # packs, or rules such as git/reset-hard

# rules:
#   - id: use-pnpm
#     message: This project uses pnpm. Run `pnpm add` instead.
#     command: { program: npm, subcommand: [install, i, add] }
#     examples:
#       stops: ["npm i lodash"]
#       passes: ["pnpm add lodash"]
#   - id: no-moment
#     message: Use date-fns.
#     edit: { files: ["src/**/*.ts"], pattern: 'moment\(' }
#   - id: generated-code
#     message: Change the schema and regenerate.
#     path: { files: ["src/generated/**"], access: write }
