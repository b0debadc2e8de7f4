# Save as .github/workflows/build.yml. Replace OWNER and COMMIT with a copy of Adversarial Loop that you trust.
# An issue that gets the label "adversarial" becomes a pull request. Each issue has a runner of its own.
name: Build an issue

on:
  issues:
    types: [labeled]

permissions:
  contents: read

jobs:
  build:
    # The action itself checks that whoever added the label can write to the repository.
    if: github.event.label.name == 'adversarial'
    runs-on: ubuntu-latest
    timeout-minutes: 120
    concurrency: issue-${{ github.event.issue.number }}
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm install --global @anthropic-ai/claude-code

      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false

      - id: build
        uses: OWNER/adversarial-loop@COMMIT
        with:
          task: build
          issue: ${{ github.event.issue.number }}
          dev-cmd: claude
          review-cmd: claude
          # A person's token: a pull request that the workflow's own token opens would start none of your checks.
          github-token: ${{ secrets.ADVERSARIAL_GITHUB_TOKEN }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}

      - if: ${{ !cancelled() && steps.build.outputs.reports }}
        uses: actions/upload-artifact@v6
        with:
          name: reports
          path: ${{ steps.build.outputs.reports }}
