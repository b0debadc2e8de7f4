# Save as .github/workflows/review.yml. Replace OWNER and COMMIT with a copy of Adversarial Loop that you trust.
name: Review

# Never pull_request_target: that would hand your key to an agent that reads a stranger's text.
on: pull_request

permissions:
  contents: read
  pull-requests: write
  checks: read
  statuses: read

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    # Pull requests from forks and from Dependabot get no secrets, so there is no agent to review them with.
    if: github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # Before the checkout, so that nothing in the pull request has a say in what is installed.
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm install --global @anthropic-ai/claude-code

      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false

      - id: review
        uses: OWNER/adversarial-loop@COMMIT
        with:
          # Leave this out, with the three rights after `contents`, for annotations and no comments.
          pull-request: ${{ github.event.pull_request.number }}
          review-cmd: claude
          lenses: security
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}

      - if: ${{ !cancelled() && steps.review.outputs.reports }}
        uses: actions/upload-artifact@v6
        with:
          name: review
          path: ${{ steps.review.outputs.reports }}
