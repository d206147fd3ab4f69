import type { DecodeOptions } from '../decode-options.js';

/**
 * What a column can hold, and the names that it commonly has, best first. Names are written as `foldName` gives them.
 * A name that one collector uses in a sense of its own is in collectors.ts.
 */
export const COMMON_NAMES = {
  text: `extendedtweetfulltext fulltext text tweettext posttext tweetcontent rawcontent content tweet body message
    sentimenttext originaltweet recordtext comment commenttext commentbody textoriginal textdisplay reviewtext reviewbody
    review sentence post postcontent statustext postrecordtext contents tweets cleantext postmessage caption snippet description
    正文 评论内容 内容 文本 comments 评论`,
  /** Stands in where the text is blank. */
  spareText: '',
  /** Comes before the text. */
  title: '',
  /** The whole text of what a repost passes on. */
  originalText: `retweetedstatusextendedtweetfulltext retweetedstatusfulltext retweetedstatustext retweettext
    retweetedtweetrawcontent retweetedtweetcontent retweetfulltext reblogcontent`,
  id: 'idstr tweetidstr tweetid postid statusid id textid messageid commentid reviewid itemid ids',
  date: `createdat tweetcreatedat tweetcreated recordcreatedat createdutc createdtime createtimeiso createtime created
    datetime timestamp timestampms publishedat published postedat posted dateposted datecreated datepublished publishdate
    publisheddate date tweetdate postdate createddate creationdate tweettime indexedat postrecordcreatedat
    reviewdate commentdate messagedate pubdate publicationdate createdon postedon publishedon publishtime publishedtime
    creationtime posttimestamp tweettimestamp tweetdatetime postdatetime postcreatedat timeposted posttime time
    发布时间 评论时间 时间 日期`,
  /** The time of day, beside a date that has none. */
  time: 'time tweettime posttime timeposted',
  zone: 'timezone',
  // Two people may share a display name, so a handle comes first, and then an id.
  author: `screenname userscreenname authorscreenname authorusername authorhandle userhandle userusername accountacct acct
    twitterhandle postauthorhandle handle author username fromuser user influencer authorid useridstr userid authordid
    messageauthor postauthor authorname authordisplayname displayname profilename 用户名 用户昵称 昵称 作者`,
  lang: 'lang language languagecode tweetlanguage tweetlang textlanguage',
  label: 'label goldlabel gold sentiment sentimentlabel airlinesentiment polarity class target',
  topic: 'topic entity brand airline',
  edited: 'editedat',
  /** True or false. */
  repost: 'repost isrepost isretweet',
  reply: 'reply isreply',
  /** The other post: its id, its link or its whole record. */
  repostOf: `repostof repostofid retweetedstatusidstr retweetedstatusid retweetedstatus retweetedtweet retweetedtweetid
    retweetid retweetstatusid retweettweetid referencedtweetsretweetedid reblog reblogid`,
  replyTo: `inreplytostatusidstr inreplytostatusid inreplytotweetid inreplytoid replytostatusid replytosid
    referencedtweetsrepliedtoid inresponsetotweetid replytoid replyto`,
  quoteOf: `quoteof quoteofid quotedstatusidstr quotedstatusid quotedstatus quotedtweet quotedtweetid quoteid quoteurl
    referencedtweetsquotedid`,
  /** That post's author. */
  repostAuthor: `repostofauthor retweetedstatususerscreenname retweetscreenname retweetedscreenname retweetedusername
    retweetedtweetuserusername reblogaccountacct`,
  replyAuthor: `replytoauthor inreplytoscreenname replytoscreenname replytosn inreplytousername inreplytouserusername
    inreplytouser`,
  quoteAuthor: `quoteofauthor quotedstatususerscreenname quotedscreenname quotedusername quotedtweetuserusername`,
  /** The id of the post that `kind` is about. */
  sourceId: '',
  /** A word such as "retweet" or "reply". */
  kind: 'tweettype posttype',
  url: 'permalink tweetpermalink commenturl tweeturl posturl statusurl url link tweetlink postlink',
  /** A Bluesky post's at:// address. */
  uri: 'uri posturi',
  followers: `followers followerscount followercount userfollowers userfollowerscount authorfollowers authorfollowerscount
    authorpublicmetricsfollowerscount accountfollowerscount`,
  engagement: 'engagement engagements totalengagement',
  likes: `likecount likescount likes numlikes favoritecount favouritescount favorites publicmetricslikecount reactions
    点赞数`,
  reposts: `retweetcount retweetscount retweets repostcount repostscount reposts reblogscount sharecount sharescount shares
    publicmetricsretweetcount 转发数`,
  replies:
    'replycount repliescount replies commentcount commentscount numcomments comments publicmetricsreplycount 评论数',
  quotes: 'quotecount quotescount quotes publicmetricsquotecount',
};

export type Role = keyof typeof COMMON_NAMES;
export const ROLES = Object.keys(COMMON_NAMES) as Role[];

/** "Created At", "created_at" and "createdAt" are one name. */
export const foldName = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The names that the user gave, by role. */
export function namedFields(options: DecodeOptions): [Role, string][] {
  return ROLES.flatMap((role): [Role, string][] => {
    const name = options[`${role}Field` as 'textField'];
    return name ? [[role, name]] : [];
  });
}
