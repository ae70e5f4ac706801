import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { asError } from '../lib/requests.ts';
import { Empty } from '../ui/feedback.tsx';

/** Keeps a page that cannot be drawn, such as that of a run whose record was edited, from taking the menu with it. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(thrown: unknown): { error: Error } {
    return { error: asError(thrown) };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Empty icon={CircleAlert} title="This page could not be shown">
        {error.message}
      </Empty>
    );
  }
}
