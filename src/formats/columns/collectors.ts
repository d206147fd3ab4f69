import type { Role } from './roles.js';

/** A tool or service that saves posts, and what must be known to read them. Names are as `foldName` gives them. */
export interface Collector {
  name: string;
  /** Any one of these columns gives it away. */
  marks: RegExp;
  /** Tried before the common names. */
  names?: { [R in Role]?: string };
  /** Where all its posts come from, which tells how their links are made and their text is escaped. */
  service?: 'x' | 'reddit' | 'mastodon';
  /** It writes each line break as \n. */
  escapesLineBreaks?: boolean;
}

/** The first that fits is taken. */
export const COLLECTORS: readonly Collector[] = [
  {
    name: 'Brandwatch',
    marks: /^(?:threadentrytype|twitterretweetof|xrepostof)$/,
    names: {
      id: 'resourceid',
      spareText: 'snippet title',
      kind: 'engagementtype threadentrytype',
      repostOf: 'twitterretweetof xrepostof',
      replyTo: 'twitterreplyto xreplyto',
      followers: 'twitterfollowers xfollowers',
      likes: 'twitterlikes xlikes',
      reposts: 'twitterretweets xreposts',
      replies: 'twitterreplycount xreplies',
    },
  },
  {
    name: 'Meltwater',
    marks: /^(?:hitsentence|openingtext)$/,
    names: {
      text: 'hitsentence openingtext',
      spareText: 'openingtext headline',
      id: 'documentid',
      author: 'authorhandle influencer twitterscreenname',
      kind: 'contenttype',
      followers: 'twitterfollowers',
    },
  },
  {
    name: 'Talkwalker',
    marks: /^(?:extraauthorattributes|sourceextendedattributes)/,
    names: {
      spareText: 'contentsnippet title',
      author: 'extraauthorattributesshortname extraauthorattributesid extraauthorattributesname',
      followers: 'sourceextendedattributestwitterfollowers',
    },
  },
  {
    name: 'Sprinklr',
    marks: /^(?:universalmessageid|senderscreenname)$/,
    names: {
      text: 'message',
      id: 'universalmessageid',
      author: 'senderscreenname senderuserid senderlistedname',
      kind: 'messagetype',
      followers: 'senderfollowerscount',
    },
  },
  {
    name: 'Reddit',
    marks: /^(?:selftext|subreddit|commsnum|upvoteratio)$/,
    names: {
      text: 'selftext body text title',
      spareText: 'body',
      title: 'title',
      replyTo: 'parentid',
      likes: 'score ups',
      replies: 'commsnum',
    },
    service: 'reddit',
  },
  {
    name: 'Apify',
    marks: /^(?:ownerusername|diggcount|authormeta(?:name)?|publishedtimetext)$/,
    names: {
      id: 'cid',
      author: 'ownerusername authormetaname authormeta uniqueid',
      url: 'webvideourl',
      followers: 'authormetafans',
      likes: 'diggcount',
    },
  },
  {
    // A row is an edge, so a post has one for each account that it names. Its id makes them one post.
    name: 'NodeXL',
    marks: /^vertex1$/,
    names: { id: 'importedid', author: 'vertex1', date: 'tweetdate', url: 'twitterpagefortweet', kind: 'relationship' },
    service: 'x',
  },
  {
    name: 'academictwitteR',
    marks: /^sourcetweettype$/,
    names: { kind: 'sourcetweettype', originalText: 'sourcetweettext', sourceId: 'sourcetweetid' },
    service: 'x',
  },
  {
    name: 'Weibo',
    marks: /^(?:weibocount|微博正文|微博内容)$/,
    names: { text: '微博正文 微博内容', id: '微博id', author: 'name' },
  },
  { name: 'Mastodon', marks: /^(?:spoilertext|reblogscount)$/, names: { author: 'account' }, service: 'mastodon' },
  { name: 'Bright Data', marks: /^userposted$/, names: { author: 'userposted' } },
  { name: 'twarc-csv', marks: /^(?:twarcversion|referencedtweetsretweetedid)$/, service: 'x', escapesLineBreaks: true },
  {
    name: 'twint',
    marks: /^(?:userrtid|retweetscount|nretweets)$/,
    names: { repost: 'retweet', likes: 'nlikes', reposts: 'nretweets', replies: 'nreplies' },
    service: 'x',
  },
  // tweepy scripts, twarc's json2csv, rtweet, snscrape and Apify's tweet scrapers keep to the common names.
  { name: 'X', marks: /tweet|screenname/, service: 'x' },
];
