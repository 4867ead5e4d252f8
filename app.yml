# The manifest of the GitHub App.
name: Armature
description: Turns issues on a Projects board into reviewed, verified, stacked pull requests.

# Whoever installs the App spends its operator's model budget, so only its owner may.
public: false

# There is no `workflows` here, and never will be: without it GitHub refuses any push that changes what CI runs.
default_permissions:
  actions: read # The failed step and the log of a failed job, and whether its workflow has run again.
  checks: read # Whether a pull request's checks have failed.
  contents: write # Clone, read .armature.json, push to armature/* branches, and mark a draft ready.
  issues: write # Read orders, keep the status comment, tick criteria, and close what has landed.
  metadata: read # List repositories, and ask who has write access.
  organization_projects: write # Add cards to the board and move them.
  pull_requests: write # Open, retarget and describe pull requests, and reply to reviews.
  statuses: read # The same as checks, for CI that reports commit statuses.

# GitHub sends every App `installation` and `installation_repositories` unasked.
default_events:
  - check_run # A failed check starts a fix.
  - issue_comment # Commands, and answers to an agent's question.
  - issue_dependencies # A blocker was added or removed.
  - issues # The trigger label, edits and closing.
  - projects_v2_item # A card was moved.
  - pull_request # A merge, a close or a push means that a stack needs repair.
  - pull_request_review # A request for changes starts a fix.
  - status # A failed commit status starts a fix.
  - sub_issues # An epic gained or lost a child.
