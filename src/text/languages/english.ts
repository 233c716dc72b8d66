/** Function words, and the verbs and adverbs that go with every subject. Endings such as 's and 'll are cut before. */
const WORDS = `
a an the this that these those each every either neither any some no none all both few fewer many much more most less
least several such other others another own same enough various lot lots
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers herself
it its itself they them their theirs themselves one ones oneself thou thee thy thine ye
who whom whose which what when where why how whoever whatever whichever whenever wherever however whether
anybody anyone anything anywhere anyhow anyway anymore everybody everyone everything everywhere nobody nothing nowhere
somebody someone something somewhere somehow somewhat sometime sometimes
am is are was were be been being have has had having hath do does did doing done doth
can cannot could may might must shall should will would ought
ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't needn't shan't shouldn't wasn't
weren't won't wouldn't aint arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt shouldnt wasnt werent wont
wouldnt im ive youre youve theyre theyve thats whats theres ll ve re gonna wanna gotta
about above according across after against along alongside amid among amongst around as at before behind below beneath
beside besides between beyond by despite down during except for from in including inside into like near of off on onto
out outside over per regarding since than through throughout till to toward towards under underneath unless unlike
until unto up upon versus via vs with within without
and or nor but yet so if because although though while whilst whereas lest then thus hence therefore accordingly
consequently furthermore moreover nevertheless nonetheless otherwise meanwhile instead
here there hereafter hereby herein hereof heretofore herewith hitherto thence thereafter thereby therefrom therein
thereof thereon thereto thereupon therewith whence whereby wherein whereupon
not never ever always often usually now again ago already still once twice soon later afterwards away else elsewhere
also too very quite rather really actually just only even almost nearly merely simply mostly mainly especially
indeed perhaps maybe probably certainly well far further together
yes yeah ok okay oh ah uh um hi hello hey please thanks thank
get gets got gotten getting go goes going went gone come comes came coming make makes made making take takes took taken
taking give gives gave given giving let lets put puts say says said saying tell tells told see sees saw seen
know knows knew think thinks want wants wanted need needs needed seem seems seemed become becomes became thing things way
two three four five six seven eight nine ten
etc e.g i.e eg ie a.m p.m cf et al mr mrs ms`;

export function englishStopWords(): string[] {
  return WORDS.trim().split(/\s+/);
}
