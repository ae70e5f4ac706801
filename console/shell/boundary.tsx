import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { asError } from '../lib/requests.ts';
import { Empty } from '../ui/feedback.tsx';

/** Keeps the menu working when a page fails to render, as with a run whose record was edited by hand. */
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
