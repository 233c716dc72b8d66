/** Function words that the published lists lack, and those of languages that have none. */
export const ADDED: Readonly<Record<string, string>> = {
  es: `es son era eran fue fueron ser sido siendo sea sean será serán sería soy eres somos está están estaba estaban estar
    estoy estamos ha han he has hemos hay había habían haber habrá haya tiene tienen tengo tenemos tenía tener hace hacen
    hacer hizo puede pueden puedo podemos podría debe deben va van voy vamos dijo dice este esta esto estos estas esa esos
    esas aquel aquella aquello ellos ellas ello yo usted ustedes nosotros nosotras vosotros les os mis tu tus nuestro
    nuestra nuestros nuestras unos unas otra otros otras todo toda todos todas algo alguien algún alguno alguna algunos
    algunas nada nadie ningún ninguna cada mismo misma mismos mucho mucha muchos muchas tan tanto menos ante bajo entre
    hacia según tras mediante si sino aunque pues mientras así aquí ahí allí ahora antes después luego entonces siempre
    nunca aún solo sólo además bien cómo cuál cuales cuándo dónde quién quienes cuyo dos vez`,
  fr: `plus moins très trop tout tous toute toutes comme si aussi donc alors ainsi car ni or dont quand lors depuis entre
    vers chez sous contre avant après pendant selon parce puis encore déjà toujours jamais bien peu beaucoup ça là non oui
    rien elles celui celle ceux celles autre autres chaque quelque quelques plusieurs mêmes quoi comment pourquoi fait
    font peut peuvent doit faut va vont dit deux`,
  pt: `é são era eram foi foram ser sido sendo seja será seria sou somos está estão estava estavam estar estou estamos tem
    têm tinha tinham ter tenho temos teve há havia vai vão vou pode podem deve fazer faz fez disse todo toda todos todas
    tudo nada algo algum alguma alguns algumas outro outra outros outras cada mesma muita muitas tão menos sobre sob após
    desde contra porque pois onde assim aqui ali lá agora antes então ainda sempre nunca apenas bem sim pra neste nesta
    nesse nessa deste desta desse dessa uns umas dois`,
  it: `essere avere fare fatto stato può possono deve molto molti poco tanto tutta tutte ogni altro altra altri altre stesso
    già ancora sempre mai poi ora qui così solo quindi però oppure quando mentre dopo prima senza fra verso me te sé ce
    ciò quel quali due`,
  nl: `wordt worden werden geworden zullen zouden kunt konden moeten mag gaat gaan komt had hadden hebt jij jullie jouw onze
    hen welke waar wanneer waarom alle elke ander erg heel even weer nooit echt tussen onder sinds tijdens volgens want
    echter toen twee`,
  ru: `эта эти этих этим этими та те тех той который которая которое которые которого которой которых котором которым свой
    своя свое свои своей своих своего наш наша наши ваш мои моей нам нами ими нему были было будут буду является также
    очень просто однако поэтому пока здесь сейчас весь вся всем всей каждый любой кроме около среди из-за либо могут`,
  ja: `です ます でし まし ました でした ません ませ ください くださ ござい ございます あります ありま いました います なります して した しま します しました
    され される された られ られた てい ている ていた てる という といい ていう ような ように ところ ちょっと とても すごく かなり やはり やっぱり けど けれど
    だけ しか くらい ぐらい ばかり あの どの こんな そんな あんな どんな あれ どれ そこ どこ なに なぜ どう そう こう もう まだ だから なので ですが
    だった だろう でしょう である であり なかった できた できない わけ はず 私 僕 俺 彼 彼女 我々 自分 何 事 物 為 方 時 的 等 中 上 下 前 後 年 月 日 思 思い 思う 言 言う 行 見 出 来`,
  ko: `그 이 저 것 수 등 및 더 또 안 못 잘 한 할 된 될 때 중 내 제 난 것은 것이 것을 것도 것으로 나는 내가 나의 저는 제가 그는 그가 그의 그녀 이는 이를
    있다 있는 있고 있어 있을 있어요 있었다 있습니다 없다 없는 없이 없습니다 하다 하는 하고 하며 해서 했다 한다 합니다 했습니다 되다 되는 된다 됐다 되었다 됩니다
    이다 입니다 같은 같아요 않다 않는 않은 않고 대한 대해 위한 위해 통해 따른 너무 정말 진짜 매우 아주 많이 많은 가장 모든 그런 그냥 다시 이제 지난`,
  th: `ครับ ค่ะ คะ นะ จ้า ผม ฉัน คุณ เธอ มัน พวก ท่าน คน ได้รับ สามารถ ควร กำลัง เพียง แค่ เท่านั้น อื่น ใด ไหน ใคร ทำไม อย่างไร นี่ นั่น ทั้งหมด สำหรับ เกี่ยว ณ`,
  fa: `و در به از که این آن را با است هست نیست بود بودند باشد شد شده شدن شود کرد کرده کردن کند کنند کنید دارد دارند داشت یک
    یا اما اگر تا بر برای هم نیز هر همه چه چون خود من تو او ما شما آنها وی می نمی ها های ای باید بین پس روی دیگر خیلی
    می‌شود می‌کند می‌توان نمی‌توان`,
  el: `τη της τις τους ένα ένας μια μία ενός μιας στα στις στους στης έχει έχουν είχε ήταν όταν πρέπει μπορεί μου σου μας σας
    αυτής όλα όλοι όλες πολύ πιο μόνο ήδη ακόμα επίσης όχι ναι εδώ εκεί τώρα γιατί όπου οποία οποίο οποίος χωρίς μέσα ούτε`,
  fi: `jos kun kuin että mutta tai vai sekä myös vain jo vielä nyt niin kuten koska eli olla on ovat oli olivat ollut olisi
    onko ei en et eivät ole tämä tämän tätä tässä nämä tuo se sen sitä siitä siinä ne niiden niitä hän hänen he heidän
    minä sinä me te joka jotka jonka jossa mikä mitä kaikki kanssa mukaan jälkeen voi`,
  sk: 'je či táto tento toto nie ak sa sú byť bol bola bolo boli bude má majú pre pri alebo ktorý ktorá ktoré ako aj už len som sme ste čo',
  cs: 'li být byl byla bylo byly bude má mají lze nelze jsou jsem jsme není který která které nebo jako už jen',
  hr: 'treba može mogu pri između ovaj ova ovo koji koja koje kao kada biti nije samo već također prema nakon',
  sr: `и а али или да не ни је су сам си смо сте био била било били бити ће би није се у на за са од до из по о при према
    између након који која које као када ако што шта како овај ова ово тај та то ја ти он она оно ми ви они његов њих
    треба може само још већ све`,
  uk: 'має мають лише можна може бути буде було були був була є цей ця це ці який яка яке які якщо також вже ще дуже щоб',
  lt: 'yra nėra būti buvo bus turi turėtų gali iš į su kad kaip tai labai',
  lv: 'nav ir ko kas kad šis šī tas tā var nevar būt bija būs vajadzētu ļoti',
  et: 'või mitte ole on oli olla jaoks liiga ka kui aga et see seda selle need mis kes ning siis veel väga oma',
  no: 'under må mye mer flere andre får fikk',
  ca: 'pot poden pogut cap ha han és són ser està més molt',
  vi: 'trong hay một các những người ở về đây ấy tôi bạn chúng ta họ nó hơn đến thể hoặc nào',
  hi: 'क्या जाना जाने चाहिए अगर हेतु मैं हम आप वह यह नहीं था थी थे गया गई रहा रही रहे बहुत लेकिन',
  ne: `र छ छन् छैन हो होइन थियो भयो हुने हुन्छ गर्न गर्ने गरेको गरिएको गर्नुहोस् लागि यो त्यो यी ती एक एउटा वा तर पनि नै भने
    भन्ने मा को का की ले लाई बाट सँग म हामी तपाईं उनी सबै अनि`,
  ta: `ஒரு இந்த அந்த இது அது இவை அவை என்று என்ற என என்பது மற்றும் அல்லது ஆனால் மேலும் இல்லை உள்ள உள்ளது இருந்து இருக்கும் போது
    வேண்டும் வேண்டிய நான் நாம் நாங்கள் நீங்கள் அவர் அவன் அவள் அவர்கள் என் தனது பல சில மிகவும் கொண்டு பற்றி மூலம் ஆகும்`,
  te: `ఒక ఈ ఆ ఇది అది ఇవి అవి అని అనే మరియు లేదా కానీ కూడా లేదు కాదు ఉంది ఉన్న ఉన్నాయి యొక్క కొరకు కోసం నుండి నుంచి లో కు తో పై
    నేను మేము మనం మీరు అతను ఆమె వారు తన చాలా కొన్ని అన్ని ద్వారా`,
  kn: 'ಒಂದು ಈ ಆ ಇದು ಅದು ಮತ್ತು ಅಥವಾ ಆದರೆ ಹಾಗೂ ಎಂದು ಎಂಬ ಇಲ್ಲ ಇದೆ ಅನ್ನು ನಾನು ನಾವು ನೀವು ಅವರು ತಮ್ಮ ಎಲ್ಲಾ ಬಗ್ಗೆ ಮೇಲೆ ನಂತರ ಮೂಲಕ',
  ml: 'ഒരു ഈ ആ ഇത് അത് എന്ന എന്ന് എന്നാൽ അല്ലെങ്കിൽ ആണ് അല്ല ഇല്ല ഉണ്ട് നിന്ന് നിന്നും ഞാൻ ഞങ്ങൾ നിങ്ങൾ അവർ അവൻ അവൾ എല്ലാ വളരെ വേണ്ടി ശേഷം മാത്രം',
  km: 'ដែល បាន ត្រូវ ទេ នៅ ថា តើ ដែរ មិន សម្រាប់ ការ របស់ ក្នុង និង ឬ ជា មាន នេះ នោះ ទៅ ពី នឹង ដោយ លើ ខ្ញុំ យើង គេ ក៏ តែ មួយ',
};
