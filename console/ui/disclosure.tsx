import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface Props {
  summary: ReactNode;
  className: string;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Its content exists only while it is open, so a long run loads no picture that nobody looks at. */
export function Disclosure({ summary, className, startsOpen = false, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details className={className} open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {summary}
        <ChevronRight className="chevron" />
      </summary>
      {isOpen && children}
    </details>
  );
}
