# Save as .github/workflows/follow.yml. Replace OWNER and COMMIT with a copy of Adversarial Loop that you trust.
# It deals with the comments and failed checks of the pull requests that Adversarial Loop has opened.
name: Follow a pull request

on:
  pull_request_review:
    types: [submitted]
  issue_comment:
    types: [created]
  workflow_run:
    # The names of your own workflows that check a pull request.
    workflows: [Test]
    types: [completed]

permissions:
  contents: read

jobs:
  follow:
    # This only saves runners. The action itself checks that whoever set it off can write to the repository.
    if: >-
      (startsWith(github.event.pull_request.head.ref, 'adversarial/') && github.event.review.author_association != 'NONE') ||
      (github.event.issue.pull_request && contains(github.event.issue.body, '<!-- adversarial-loop ') && github.event.comment.author_association != 'NONE') ||
      (github.event.workflow_run.conclusion == 'failure' && startsWith(github.event.workflow_run.head_branch, 'adversarial/') && github.event.workflow_run.pull_requests[0])
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # One at a time for each pull request, so that no comment is dealt with twice.
    concurrency: follow-${{ github.event.pull_request.number || github.event.issue.number || github.event.workflow_run.pull_requests[0].number }}
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm install --global @anthropic-ai/claude-code

      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false

      - uses: OWNER/adversarial-loop@COMMIT
        with:
          task: follow
          pull-request: ${{ github.event.pull_request.number || github.event.issue.number || github.event.workflow_run.pull_requests[0].number }}
          dev-cmd: claude
          review-cmd: claude
          github-token: ${{ secrets.ADVERSARIAL_GITHUB_TOKEN }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
