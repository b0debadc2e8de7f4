name: Adversarial Loop
description: Has agents review a change, build an issue into a pull request, or deal with that pull request's comments and checks.
branding:
  icon: shield
  color: purple

inputs:
  task:
    description: What to do. "review", "build" (an issue, into a pull request) or "follow" (a pull request).
    default: review
  issue:
    description: The number of the issue to build.
  pull-request:
    description: The number of the pull request to follow. For a review, the one to post it on.
  review-cmd:
    description: The agent that reviews, such as "claude". One a line makes a panel.
    required: true
  dev-cmd:
    description: The agent that builds and fixes.
  validator-cmd:
    description: A different agent, which tests each finding.
  lenses:
    description: Further critics with one concern each, such as "security". One a line.
  base:
    description: For a review that is not posted, what the checked-out commit is compared with, or a range A..B.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  fail-on:
    description: Also fail on "findings" or "severity:LEVEL". A blocking finding always fails the step.
  max-cost:
    description: A budget in dollars.
  working-directory:
    description: A folder of the repository.
    default: .
  github-token:
    description: Used only with "issue" or "pull-request". What the workflow's own token pushes starts no other workflow.
    default: ${{ github.token }}

outputs:
  verdict:
    description: APPROVED, ARBITRATED, REJECT, NOT_VERIFIED, PAUSED or ERROR. Empty if no run started.
    value: ${{ steps.run.outputs.verdict }}
  reports:
    description: The folder with final.json, final.md, report.sarif and report.html.
    value: ${{ steps.run.outputs.reports }}
  pull-request:
    description: The address of the pull request.
    value: ${{ steps.run.outputs.pull-request }}

runs:
  using: composite
  steps:
    # Ubuntu's runners forbid the user namespaces that this sandbox and Codex's are made of.
    - name: Allow a sandbox
      if: runner.environment == 'github-hosted' && runner.os == 'Linux'
      shell: bash
      run: |
        command -v bwrap > /dev/null || { sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap; }
        sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0

    - name: Build the command line
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --ignore-scripts --include=dev --prefer-offline --no-audit --no-fund --loglevel=error
        node esbuild.mjs

    # Inputs travel as variables, so that no text from an issue or a pull request becomes part of the script.
    - name: Run
      id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TASK: ${{ inputs.task }}
        ISSUE: ${{ inputs.issue }}
        PULL_REQUEST: ${{ inputs.pull-request }}
        REVIEW_CMD: ${{ inputs.review-cmd }}
        DEV_CMD: ${{ inputs.dev-cmd }}
        VALIDATOR_CMD: ${{ inputs.validator-cmd }}
        LENSES: ${{ inputs.lenses }}
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
        MAX_COST: ${{ inputs.max-cost }}
        GH_TOKEN: ${{ inputs.github-token }}
      run: node "$GITHUB_ACTION_PATH/scripts/action/main.mjs"
