import { expect, it } from 'vitest';
import { team } from './team.js';

it('keeps a saved view through a new name of its topic, and shows it only to those who see its topics', async () => {
  const { admin, invite } = await team();
  const save = (who, name, address) => who('POST /api/workspace/views', { name, address });
  const listed = async (who) => (await who('/api/workspace')).json.views.map(({ name, address }) => [name, address]);
  const { json: angry } = await save(admin, ' Angry\nin Spain ', '#topic=Acme&lang=es&query=lost+bag');
  await save(admin, 'Rivals', 'topic=Acme&compare=Bolt');
  await save(admin, 'Overview', '');
  await admin('PATCH /api/workspace/topics/acme', { name: 'Acme & Co' });
  const own = ['Angry in Spain', 'topic=Acme+%26+Co&lang=es&query=lost+bag'];
  expect(await listed(admin)).toEqual([own, ['Rivals', 'topic=Acme+%26+Co&compare=Bolt'], ['Overview', '']]);

  const limited = await invite('editor', { topics: ['acme'] });
  expect(await listed(limited)).toEqual([own]);
  expect((await save(limited, 'Theirs', 'topic=Bolt')).json.error).toBe('No topic is called "Bolt".');
  expect((await save(admin, '', 'topic=Bolt')).status).toBe(400);
  expect((await save(admin, 'Long', `query=${'a'.repeat(5000)}`)).status).toBe(400);
  await limited(`PATCH /api/workspace/views/${angry.id}`, { name: 'Spain' });
  expect(await listed(limited)).toEqual([['Spain', own[1]]]);
  await admin(`DELETE /api/workspace/views/${angry.id}`);
  expect(await listed(limited)).toEqual([]);
});
