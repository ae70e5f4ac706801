import {
  AppWindow,
  BookOpen,
  Brain,
  CirclePlay,
  FileText,
  FlaskConical,
  History,
  type LucideIcon,
  MessageSquareText,
  PenLine,
  Radar,
  Settings2,
  ShieldCheck,
  SquareTerminal,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { Documents } from '../documents/documents.tsx';
import type { Access } from '../lib/caller.ts';
import { Playground } from '../playground/playground.tsx';
import { AuditPage, Audits } from '../qa/audits.tsx';
import { Knowledge } from '../qa/knowledge.tsx';
import { Memory } from '../qa/memory.tsx';
import { NewRun } from '../qa/new-run.tsx';
import { withProject } from '../qa/project.tsx';
import { Prompts } from '../qa/prompts.tsx';
import { RunPage } from '../qa/run-page.tsx';
import { Runs } from '../qa/runs.tsx';
import { Setup } from '../qa/setup.tsx';
import { TestPage, Tests } from '../qa/tests.tsx';
import { Watch } from '../qa/watch.tsx';
import { SessionPage } from '../sessions/session-page.tsx';
import { Sessions } from '../sessions/sessions.tsx';
import { StudioPage } from '../studio/studio-page.tsx';
import { Studios } from '../studio/studios.tsx';

export interface Section {
  /** The first part of its address. */
  path: string;
  title: string;
  icon: LucideIcon;
  needs: Access;
  /** `id` is the second part of the address, and names one of the section's items. */
  page: ComponentType<{ id?: string }>;
  /** For a section whose items have a page of their own. */
  itemPage?: ComponentType<{ id: string }>;
}

export const groups: { title: string; sections: Section[] }[] = [
  {
    title: 'Browser',
    sections: [
      { path: 'playground', title: 'Playground', icon: SquareTerminal, needs: 'browser', page: Playground },
      { path: 'sessions', title: 'Sessions', icon: AppWindow, needs: 'browser', page: Sessions, itemPage: SessionPage },
      { path: 'documents', title: 'Documents', icon: FileText, needs: 'documents', page: Documents },
    ],
  },
  {
    title: 'QA',
    sections: [
      { path: 'qa', title: 'New run', icon: CirclePlay, needs: 'qa', page: withProject(NewRun) },
      {
        path: 'studio',
        title: 'Studio',
        icon: PenLine,
        needs: 'key',
        page: withProject(Studios),
        itemPage: withProject(StudioPage),
      },
      { path: 'runs', title: 'Runs', icon: History, needs: 'qa', page: Runs, itemPage: RunPage },
      { path: 'tests', title: 'Tests', icon: FlaskConical, needs: 'qa', page: Tests, itemPage: TestPage },
      {
        path: 'audits',
        title: 'Audits',
        icon: ShieldCheck,
        needs: 'qa',
        page: withProject(Audits),
        itemPage: AuditPage,
      },
      { path: 'watch', title: 'Watch', icon: Radar, needs: 'qa', page: Watch },
      { path: 'memory', title: 'Memory', icon: Brain, needs: 'admin', page: Memory },
      { path: 'knowledge', title: 'Knowledge', icon: BookOpen, needs: 'admin', page: withProject(Knowledge) },
      { path: 'prompts', title: 'Prompts', icon: MessageSquareText, needs: 'admin', page: Prompts },
      { path: 'setup', title: 'Setup', icon: Settings2, needs: 'admin', page: withProject(Setup) },
    ],
  },
];
