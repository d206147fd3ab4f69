import type { JSX } from 'preact';
import type { ShownWorkspace } from '../../server/api/workspace-answers.js';
import { differencesOf } from './entries.js';

export function Differences(props: { before: object; after: object; workspace: ShownWorkspace }): JSX.Element {
  return (
    <dl class="differences">
      {differencesOf(props.before, props.after, props.workspace).map(({ what, before, after }) => (
        <div key={what}>
          <dt>{what}</dt>
          <dd>
            {before && <del dir="auto">{before}</del>} {after && <ins dir="auto">{after}</ins>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
