// Every way in which a step or a test can stop. Code decides by `code` and `cause`; messages are for people alone.

/** `failed`: the app is wrong. `broken`: we could not do or see it. `test_broken`: the step is unclear or lacks a precondition. */
export type StepVerdict = 'success' | 'failed' | 'broken' | 'test_broken';

/** Whose fault it is. `action` and `check` mean the agent's own. Only `app` blames the app. */
export type Cause = 'app' | 'action' | 'check' | 'test' | 'environment' | 'model';

const nextSteps = {
  app: {
    CHECK_FAILED: 'Fix the app. If the page is right, change what the step expects.',
    CONTROL_MISSING: 'Fix the app. If the control was renamed or removed on purpose, change the step.',
    CONTROL_REFUSED: 'Fix the app. If the control should not work yet, add the steps that enable it.',
    CONTROL_DEAD: 'Fix the app. If nothing should happen, say what is "still" so after the click.',
    WRONG_PAGE: 'Look at the step before this one, whose action did not lead to the next page.',
    SERVER_ERROR: 'Look in the server log of the app. If the test provokes this, list it under "expectErrors".',
    PAGE_ERROR: 'Fix the script of the page. If the error is harmless, list it under "ignoreErrors".',
    UNEXPECTED_CHANGE: 'Fix the app. If the change is intended, run "baas accept".',
    MAIL_MISSING:
      'Fix the app. If it does send the email, see that it sends to the target\'s "mail" in qa/config.yaml.',
    LOOKS_DIFFERENT: 'Compare the pictures in the report. If the change is intended, run "baas accept".',
    NOT_ACCESSIBLE: 'Fix the page. To leave a rule out for now, add to the step: except "its-id"',
    DOWNLOAD_FAILED: 'Look at the address that the download comes from.',
  },
  action: {
    WRONG_ACTION: 'Say in the step which control is meant: its exact label, and where it is.',
    ACTION_FAILED: 'Split the step into smaller ones, and quote the label of each control.',
    ELEMENT_UNCERTAIN: 'Quote the whole label of the control, or configure a model to find it.',
    BEHIND_OVERLAY: 'Name one of its items, or close it first with a step such as: Press Escape',
    TOO_MANY_ACTIONS: 'Split the step, or raise "maxActions".',
  },
  check: {
    NO_VALID_CHECK: 'Say what the page shows when the step has worked, with the exact text in quotes.',
    CHECK_IN_DOUBT: 'Run the test with a model, which can tell a changed page from a bug.',
  },
  test: {
    STEP_UNCLEAR: 'Reword the step, so that a tester who is new to the app could follow it.',
    PRECONDITION_MISSING: 'Add the steps or the setup that this step counts on.',
    NO_CHANGE_SHOWN: 'Expect something that the action changes, say that it is "still" so, or reset the data.',
    FILE_MISSING: 'Put the file in qa/files.',
    ORIGIN_BLOCKED: 'If it is part of the app, add it to the target\'s "origins" in qa/config.yaml.',
    PROCEDURE_UNUSABLE: 'Correct the step, or the procedure in qa/knowledge.',
    PROGRAM_FAILED: 'Correct the program. To fail the test when the app is wrong, use an assertion such as assertThat.',
    MAIL_UNCLEAR:
      'Say which: Follow "Confirm" in the email, or: Remember the code after "Your code is" in the email as {{code}}',
    PICTURE_MISSING: 'Look at the new picture in the report, run "baas accept" on this run, and commit qa/looks.',
    PICTURE_UNSTEADY: 'List what moves under the target\'s "ignoreChanges: { regions }", or compare a smaller region.',
    TICKET_UNTESTABLE: 'Add steps and an expected result to the ticket.',
    INVALID_TEST: 'Correct the test or the config as the message says.',
  },
  environment: {
    APP_UNAVAILABLE: 'Start the app, or correct its address.',
    PAGE_TOO_SLOW: 'Raise "commandTimeout", or run fewer tests at once.',
    BROWSER_FAILED: 'Run the test again. If this comes back, run "baas doctor".',
    LOGIN_FAILED: 'Check the login in qa/config.yaml, and its secrets.',
    SETUP_FAILED: 'Correct the setup program.',
    MAILBOX_UNAVAILABLE: 'Check the target\'s "mail" in qa/config.yaml, and that its server is up.',
    SECRET_MISSING: 'Set the environment variable, or put it in .env.',
    TIMEOUT: 'Raise "timeout", or split the test.',
    CANCELLED: 'Run the test again.',
    AGENT_ERROR: 'This is a fault of BaaS. Please report it, with the run.json of this run.',
  },
  model: {
    MODEL_MISSING: 'Configure a model, or word the step in a literal form.',
    MODEL_FAILED: 'Run the test again. If this comes back, check the model with "baas doctor".',
    MODEL_UNRELIABLE: 'Use a larger model, or literal steps.',
    MODEL_WITHOUT_VISION: 'Use a model with vision, or expect something that the text of the page shows.',
    TOO_MANY_MODEL_CALLS: 'Split the step, or raise "maxModelCalls".',
  },
} as const satisfies Record<Cause, Record<string, string>>;

export type FailureCode = { [C in Cause]: keyof (typeof nextSteps)[C] }[Cause];

/** What a record says of a failure, beside its reason. */
export interface Diagnosis {
  code: FailureCode;
  cause: Cause;
  nextStep: string;
}

export const diagnoses = Object.fromEntries(
  Object.entries(nextSteps).flatMap(([cause, codes]) =>
    Object.entries(codes).map(([code, nextStep]) => [code, { code, cause, nextStep }]),
  ),
) as Record<FailureCode, Diagnosis>;

/** Ends a step, or a test before its first step. The message says what happened, in terms of the page. */
export class StepFailure extends Error {
  override readonly name = 'StepFailure';
  readonly diagnosis: Diagnosis;

  /** `nextStep` replaces the code's usual one. */
  constructor(
    readonly code: FailureCode,
    message: string,
    nextStep = diagnoses[code].nextStep,
  ) {
    super(message);
    this.diagnosis = { ...diagnoses[code], nextStep };
  }

  /** As for other errors, so that whoever reports it says what to do. */
  get hint(): string {
    return this.diagnosis.nextStep;
  }

  get verdict(): Exclude<StepVerdict, 'success'> {
    const { cause } = this.diagnosis;
    return cause === 'app' ? 'failed' : cause === 'test' ? 'test_broken' : 'broken';
  }
}
