import { AppWindow, FileText, type LucideIcon, SquareTerminal } from 'lucide-react';
import type { ComponentType } from 'react';
import { Documents } from '../documents/documents.tsx';
import { Playground } from '../playground/playground.tsx';
import { SessionPage } from '../sessions/session-page.tsx';
import { Sessions } from '../sessions/sessions.tsx';

export interface Section {
  /** The first part of its address. */
  path: string;
  title: string;
  icon: LucideIcon;
  page: ComponentType;
  /** The page of one of its items, whose id is the second part of the address. */
  itemPage?: ComponentType<{ id: string }>;
}

export const groups: { title: string; sections: Section[] }[] = [
  {
    title: 'Browser',
    sections: [
      { path: 'playground', title: 'Playground', icon: SquareTerminal, page: Playground },
      { path: 'sessions', title: 'Sessions', icon: AppWindow, page: Sessions, itemPage: SessionPage },
      { path: 'documents', title: 'Documents', icon: FileText, page: Documents },
    ],
  },
];
