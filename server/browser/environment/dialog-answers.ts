export interface DialogAnswer {
  accept: boolean;
  promptText?: string;
}

const maxPlanned = 1000;

/** How a program wants the coming dialogs answered. */
export class DialogAnswers {
  #planned: DialogAnswer[] = [];
  #standing: DialogAnswer = { accept: true };
  #hasActed = false;

  /** Answers that are given in a row are used in that order. They replace any that an earlier action left unused. */
  plan(answer: DialogAnswer): void {
    this.#planned = [...(this.#hasActed ? [] : this.#planned), answer].slice(0, maxPlanned);
    this.#hasActed = false;
  }

  planForAll(answer: DialogAnswer): void {
    this.#planned = [];
    this.#standing = answer;
  }

  noteAction(): void {
    this.#hasActed = true;
  }

  take(): DialogAnswer {
    return this.#planned.shift() ?? this.#standing;
  }
}
