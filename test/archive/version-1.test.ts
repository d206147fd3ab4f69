import { expect, it } from 'vitest';
import { expectApiToRecount } from '../support/api-recount.js';
import { newArchive, post, releasedArchive } from './support.js';

it('opens an archive of version 0.2.0 whole, and adds to it what its files have no column for', async () => {
  const { folder, posts, reviews } = releasedArchive();
  const { json, keep, index, close } = await newArchive({ folder, postsASegment: 100 });
  expect((await json('/api/posts?limit=100')).posts).toEqual(posts);
  expect((await json('/api/reviews')).reviews).toMatchObject(reviews);

  const newer = post(0, 'positive', 'zenith', {
    created_at: posts[0].created_at.replace(':00.', ':30.'),
    id: 'newer',
    drivers: [{ term: 'good', start: 0, end: 4, share: 1, topics: ['all', 'zenith'] }],
  });
  await keep([newer, { deleted: 'p3' }]);
  const standing = [newer, ...posts.filter(({ id }) => id !== 'p3')];
  expect((await json('/api/posts?limit=100')).posts).toEqual(standing);
  await index();
  expect((await json('/api/posts?limit=100')).posts).toEqual(standing);
  await close();
  const reopened = await newArchive({ folder });
  expect((await reopened.json('/api/posts?limit=100')).posts).toEqual(standing);
  await expectApiToRecount(reopened.json, standing, ['Acme Air', 'zenith'], 2);
});
