import { ChevronRight } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';

interface DisclosureProps {
  title: string;
  /** A few words on what is inside, beside the title. */
  summary?: string;
  defaultOpen?: boolean;
  /** Mounted only while open. */
  children: ReactNode;
}

export function Disclosure({ title, summary, defaultOpen = false, children }: DisclosureProps): ReactElement {
  const [isOpen, setOpen] = useState(defaultOpen);
  return (
    <details className="disclosure" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight />
        {title} {summary && <span className="muted">{summary}</span>}
      </summary>
      {isOpen && <div className="stack">{children}</div>}
    </details>
  );
}
