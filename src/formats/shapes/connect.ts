import { isObject, type Json } from '../json.js';
import { xLink } from '../parts/links.js';
import { isTrue, type RecordContent, sumOf } from '../parts/post-parts.js';
import { withText } from './x.js';

/** The Kafka Connect Twitter source. */
export function readConnect(json: Json): RecordContent | undefined {
  if (json.Text === undefined || (json.CreatedAt === undefined && json.Retweet === undefined && !isObject(json.User)))
    return undefined;
  const author = json.User?.ScreenName ?? json.User?.Id ?? json.User ?? json.Author;
  // The connector writes -1 where there is none.
  const isReply = typeof json.InReplyToStatusId !== 'object' && Number(json.InReplyToStatusId) > 0;
  const parts = {
    id: json.Id,
    date: json.CreatedAt,
    author,
    lang: json.Lang,
    repost: isTrue(json.Retweet),
    reply: isReply,
    reply_to: isReply ? { id: json.InReplyToStatusId, author: json.InReplyToScreenName } : undefined,
    url: xLink(author, json.Id),
    followers: json.User?.FollowersCount,
    engagement: sumOf(json.FavoriteCount, json.RetweetCount),
  };
  return withText(parts, json.Text);
}
