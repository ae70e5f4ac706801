name: BaaS QA
description: Runs plain-English browser tests, and comments on the pull request.
branding: { icon: check-circle, color: green }

inputs:
  url:
    description: The app to test. By default, the target in qa/config.yaml.
  tests:
    description: Files, folders, suites or tickets, one on each line.
    default: qa
  arguments:
    description: More arguments of `baas qa`, one on each line.
  read-only-memory:
    description: Whether qa/ is left as it is. Otherwise a picture that is missing is taken, and its step passes.
    default: "true"
  working-directory:
    description: The folder that holds qa/.
    default: .
  comment:
    description: Whether to comment on the pull request.
    default: "true"
  token:
    description: The token for the comment and for GitHub's tickets.
    default: ${{ github.token }}
  artifact:
    description: The name of the artifact that keeps the run. Each name has a comment of its own.
    default: baas-run

outputs:
  verdict:
    description: passed, healed, failed or broken.
    value: ${{ steps.qa.outputs.verdict }}
  run:
    description: The path of the run's folder.
    value: ${{ steps.qa.outputs.run }}

runs:
  using: composite
  steps:
    - name: Install BaaS
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts && npm run build

    # Inputs go through the environment, so that none is read as shell code.
    - name: Run the tests
      id: qa
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        QA_URL: ${{ inputs.url }}
        QA_TESTS: ${{ inputs.tests }}
        QA_ARGUMENTS: ${{ inputs.arguments }}
        QA_READ_ONLY: ${{ inputs.read-only-memory }}
        QA_TOPIC: ${{ inputs.artifact != 'baas-run' && inputs.artifact || '' }}
        QA_PULL_REQUEST: ${{ inputs.comment == 'true' && github.event.pull_request.html_url || '' }}
      run: node "$GITHUB_ACTION_PATH/scripts/github-action.mjs"

    - name: Keep the run
      if: ${{ !cancelled() && steps.qa.outputs.run != '' }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.qa.outputs.run }}
        include-hidden-files: true
