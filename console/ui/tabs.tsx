import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';

export interface Tab {
  name: string;
  count?: number;
  content: ReactNode;
}

interface Props {
  label: string;
  tabs: Tab[];
  /** Stands at the end of the row of tabs. */
  aside?: ReactNode;
  /** Pass `chosen` and `onChoose` to control the selected tab. */
  chosen?: string;
  onChoose?(name: string): void;
}

export function Tabs({ label, tabs, aside, chosen, onChoose }: Props): ReactNode {
  const id = useId();
  const [ownChoice, setOwnChoice] = useState<string>();
  const choose = onChoose ?? setOwnChoice;
  const at = Math.max(
    0,
    tabs.findIndex(({ name }) => name === (chosen ?? ownChoice)),
  );

  function move(event: KeyboardEvent): void {
    const step = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const next = (step + tabs.length) % tabs.length;
    choose(tabs[next]?.name ?? '');
    document.getElementById(id + next)?.focus();
  }

  return (
    <div className="tabs">
      <div className="tab-bar">
        <div role="tablist" aria-label={label} onKeyDown={move}>
          {tabs.map(({ name, count }, index) => (
            <button
              key={name}
              id={id + index}
              type="button"
              role="tab"
              aria-selected={index === at}
              aria-controls={id}
              tabIndex={index === at ? 0 : -1}
              onClick={() => choose(name)}
            >
              {name}
              {Boolean(count) && <span className="count">{count}</span>}
            </button>
          ))}
        </div>
        {aside}
      </div>
      <div key={at} id={id} role="tabpanel" aria-labelledby={id + at}>
        {tabs[at]?.content}
      </div>
    </div>
  );
}
