import { type ComponentType, createContext, type ReactNode, use } from 'react';
import type { Project } from '../../agent/api/types.ts';
import { useGet } from '../lib/requests.ts';
import { WhenLoaded } from '../ui/feedback.tsx';
import { Page } from '../ui/page.tsx';

type KnownProject = Project & { reload(): void };

const ProjectContext = createContext<KnownProject | undefined>(undefined);

export function useProject(): KnownProject {
  const project = use(ProjectContext);
  if (!project) throw new Error('This page is not inside withProject.');
  return project;
}

/** The options of a list of roles to log in as. */
export function LoginOptions(): ReactNode {
  const { logins, savedLogins } = useProject();
  return (
    <>
      <option value="">The target's own role, if any</option>
      <option value="none">Nobody</option>
      {[...new Set([...logins, ...savedLogins.map(({ role }) => role)])].map((role) => (
        <option key={role}>{role}</option>
      ))}
    </>
  );
}

/** For a page that uses `useProject`. */
export function withProject<Props extends object>(Inner: ComponentType<Props>): ComponentType<Props> {
  return function QaPage(props: Props): ReactNode {
    const project = useGet<Project>('/api/qa/project');
    if (project.data) {
      return (
        <ProjectContext value={{ ...project.data, reload: project.reload }}>
          <Inner {...props} />
        </ProjectContext>
      );
    }
    if (!project.error) return null;
    return (
      <Page title="QA">
        <WhenLoaded from={project}>{() => null}</WhenLoaded>
      </Page>
    );
  };
}
