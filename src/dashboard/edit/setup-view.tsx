import type { JSX } from 'preact';
import { TitleRow } from '../layout.js';
import { Failure } from '../notices.js';
import { useAnswer } from '../use-answer.js';

export function SetupView(): JSX.Element | null {
  const { answer: workspace, error } = useAnswer('workspace', {});
  if (error) return <Failure error={error} />;
  if (!workspace) return null;
  return (
    <>
      <TitleRow title="Setup" period="" />
      <ul class="card">
        {workspace.topics.map(({ id, name, query }) => (
          <li key={id}>
            {name} <code>{query}</code>
          </li>
        ))}
      </ul>
    </>
  );
}
