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
import { Playground } from '../playground/playground.tsx';
import { AuditPage, Audits } from '../qa/audits.tsx';
import { Knowledge } from '../qa/knowledge.tsx';
import { Memory } from '../qa/memory.tsx';
import { NewRun } from '../qa/new-run.tsx';
import { forAdmins } from '../qa/project.tsx';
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
  /** `id` is the second part of the address, and names one of the section's items. */
  page: ComponentType<{ id?: string }>;
  /** For a section whose items have a page of their own. */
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
  {
    title: 'QA',
    sections: [
      { path: 'qa', title: 'New run', icon: CirclePlay, page: forAdmins(NewRun) },
      { path: 'studio', title: 'Studio', icon: PenLine, page: forAdmins(Studios), itemPage: forAdmins(StudioPage) },
      { path: 'runs', title: 'Runs', icon: History, page: forAdmins(Runs), itemPage: forAdmins(RunPage) },
      { path: 'tests', title: 'Tests', icon: FlaskConical, page: forAdmins(Tests), itemPage: forAdmins(TestPage) },
      { path: 'audits', title: 'Audits', icon: ShieldCheck, page: forAdmins(Audits), itemPage: forAdmins(AuditPage) },
      { path: 'watch', title: 'Watch', icon: Radar, page: forAdmins(Watch) },
      { path: 'memory', title: 'Memory', icon: Brain, page: forAdmins(Memory) },
      { path: 'knowledge', title: 'Knowledge', icon: BookOpen, page: forAdmins(Knowledge) },
      { path: 'prompts', title: 'Prompts', icon: MessageSquareText, page: forAdmins(Prompts) },
      { path: 'setup', title: 'Setup', icon: Settings2, page: forAdmins(Setup) },
    ],
  },
];
