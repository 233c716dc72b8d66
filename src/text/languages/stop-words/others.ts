import type { Changes } from './changes.ts';

export const OTHERS: Readonly<Record<string, Changes>> = {
  af: {
    add: `word hierdie moet deur of oor tot wees indien enige soos ten teen alle nie hul wil vir meer almal sal mag
      onder binne daardie waar behoort voor asook sodat daarvan per as sonder elke se sowel watter gedurende tydens
      insluitend by waarop hulle daartoe ook nog net reeds dus want omdat terwyl wanneer tussen volgens sedert hier
      dan dié julle jou u wie hoe sou kon moes gewees waarin waarvan daarom egter nou ander ingevolge sodanige
      diegene ter nadat waarvoor onsself daarop sodra sommige alles namens teenoor via aangesien soveel self tensy
      hoef alhoewel daarvoor behalwe hiervan buite iemand voordat mekaar daarmee daarna hoeveel totdat elk`,
    remove: `huis begin`,
  },
  bg: {
    add: `край нашите себе нека такава кои какви никакви своя бих извън нашата бях тебе своите ту своята тая нейните
      негово хем вместо чиито тоя такова чак тия ама вашата никакъв неговата техните никаква бъда макар чийто свой
      неговия неговите нейната техния някои всички всяко`,
    remove: `време година години ден дни момента живот часа час глас месец син смях`,
  },
  ca: {
    add: `pot poden pogut cap ha han és són ser està més molt estat segons se davant sense haver era eren serà sinó
      poder estan diverses hagi ell ella ells elles hauria sigui haurà qualsevol havia havien diversos podria estar
      seran pugui podrà estava seria mitjançant res podia ningú hagués ls puguin podran fos podrien estiguin
      cadascun podien siguin va van fer fa durant després abans ja només ara així també dues tres`,
    remove: `veu mal`,
  },
  cs: {
    add: `li být byl byla bylo byly bude má mají lze nelze jsou jsem jsme není který která které nebo jako už jen naší
      všechny těchto této svou všech našeho každý svůj takové těch nejen jim nichž pomocí abychom sobě kolem
      některých každá některé našich každého několik bychom mu každou abyste všemi všem něm mnoho svého ovšem mnoha
      sám jednak kterou kterých kterým kteří kterého svých svým může mohou musí budou však také proto tedy již ještě
      velmi mezi podle během kvůli vůči pokud když protože`,
    remove: `den zprávy článku`,
  },
  da: {
    add: `uden blevet inden mellem måtte blandt omkring gennem hinanden hvert én idet igennem trods via bør bag langs
      samt ifølge vore siden både mens fordi derfor`,
    remove: `mand far`,
  },
  el: {
    add: `τη της τις τους ένα ένας μια μία ενός μιας στα στις στους στης έχει έχουν είχε ήταν όταν πρέπει μπορεί μου σου
      μας σας αυτής όλα όλοι όλες πολύ πιο μόνο ήδη ακόμα επίσης όχι ναι εδώ εκεί τώρα γιατί όπου οποία οποίο οποίος
      χωρίς μέσα ούτε μεταξύ μέχρι ωστόσο οποίες εν προκειμένου ώστε είχαν κάθε λόγω μέσω υπό έναν αυτού εκ υπέρ
      διότι κάτι εμείς εσείς εγώ άλλες απ τι εναντίον γι επειδή άλλων οποίων άλλη αυτόν κανείς οποίοι άλλο άλλα
      αυτήν κάποια κάποιος κάποιο εφόσον εξαιτίας όσα όσο τούτο είτε καμία τέτοιο εξ άλλοι αφού κανένα έχουμε έχω
      είμαστε όλο όλη πριν ακόμη`,
  },
  eo: {
    add: `kiel pri kun devas ĉiuj per el miaj kiuj pro ĉar laŭ povas ol kies ĉe inter sen ankaŭ nur esti estos`,
  },
  et: {
    add: `või mitte ole on oli olla jaoks liiga ka kui aga et see seda selle need mis kes ning siis veel väga oma nagu
      kuid võib tema üle nende sest oleks üks olnud ega pärast meie olid vastu saab neid eest kogu mille kohta vahel
      ise saa sellest peale korral alla koos peaks mina enne ehk kuigi kuna teine poole iga end talle olema peab
      selline poolt hulgas nad teda neil tal sellele selles mida kõik kõige kus kuidas miks juba ainult vaid nii
      nüüd siin seal siiski isegi ehkki läbi järgi juures tõttu abil ilma enam pole polnud olen oled oleme võiks
      tuleb midagi keegi enda mu su minu sinu teie kuni all neist juurde meil sama justkui jooksul sel võivad puhul
      ees selleks kelle mööda olin mingit sellega järele teiste taga teise neile mingi ümber endale ongi võis samal
      mitu peavad paljud teised ennast pidi olevat mõni kõigi kaudu sellist alates asemel`,
  },
  eu: {
    add: `dela den zion duen ari artean dut dugu duela berriz dio gabe direla dituzte gure duten guztiak aurka zituzten
      diren aldiz horren arte zela arteko ordea hainbat dituen zioten gehiago arren naiz aurrean nuen ditugu nik
      zuenez gain diote bestalde bada beraz genuen nire dutela izango izaten ziren zuela zituen dago daude zegoen
      ezin behar bere beren haren honen buruz ondoren bezala baino oso ere bai baita edo nahiz duzu berak gara zien
      inguruan nintzen batera daiteke guztia kontra dena gainean zaio euren berean gisa halaber horretarako die ezer
      guk dituzten zitzaion atzean barruan zait zidan dituela zehar bidez zirela bestetik ditut zerbait horien dugun`,
  },
  fa: {
    add: `و در به از که این آن را با است هست نیست بود بودند باشد شد شده شدن شود کرد کرده کردن کند کنند کنید دارد دارند
      داشت یک یا اما اگر تا بر برای هم نیز هر همه چه چون خود من تو او ما شما آنها وی می نمی ها های ای باید بین پس
      روی دیگر خیلی می‌شود می‌کند می‌توان نمی‌توان خواهد مورد برخی بوده نسبت توسط درباره همچنین آنان آیا همین زیر
      وقتی طی هیچ می‌تواند یکدیگر باشند گردد خویش آنچه تحت خواهند تمام بعضی کنار خودت بنا تمامی باشیم می‌باشد علاوه
      باش دیگران نیستند علیه ضمن یعنی داخل نزد بدان هستند شدند کردند می‌کنند می‌شوند ولی بلکه زیرا چنین همان بسیار`,
  },
  fi: {
    add: `jos kun kuin että mutta tai vai sekä myös vain jo vielä nyt niin kuten koska eli olla on ovat oli olivat ollut
      olisi onko ei en et eivät ole tämä tämän tätä tässä nämä tuo se sen sitä siitä siinä ne niiden niitä hän hänen
      he heidän minä sinä me te joka jotka jonka jossa mikä mitä kaikki kanssa mukaan jälkeen voi vaikka vaan mä sä
      olen olet olemme olleet eikä vuoksi siihen mitään voidaan joita ettei jotta toinen toisen mut minun voivat
      muita muut joiden niistä puolesta minua välillä jotain kautta pitäisi meidän voisi alle joilla saattaa jota
      tästä jolla varten joista tällä joku ilman ku joissa kohti tähän näitä minut josta johon sillä sille näiden
      hänet häntä itse kuitenkin sitten siis aina ihan hyvin paljon noin yli ennen missä hänelle kaikille jonkin
      kaiken täytyy muiden muuta niille meillä mun mennessä voin minulle piti minulla monet enkä hänestä mistä
      huolimatta hänellä kohtaan kaikkea eräs saattoi olin lähtien sijaan jossain saakka asti minkä kuka monta tänä
      sama onkin`,
    remove: `vuonna vuoden vuotta vuodesta vuosina vuosi osa`,
  },
  ga: {
    add: `sin seo féin eile ann san nuair níos air cé aige acu liom orthu uirthi má agam leo di aici cad shin dóibh ea
      cén agat más orm dúinn maidir chuige chuile nár léi againn muid gurbh mise leat uile dom mba mura tá níl bhí
      raibh bhfuil atá bheith beidh t n gurb siúd chan tríd chugam úd ort uilig inar ab toisc céard romhainn níorbh
      iontu ise cibé chugainn seachas sea duit seisean roimhe`,
  },
  gl: {
    add: `sen todo son mesmo entre porque ás todos até quen outros algúns vai algo outro sería outra outras toda será
      nada todas contra cada moitos calquera varios nesta van durante dende poden segundo coma moitas demais vostede
      desta ía cal sendo estamos serán alguén fose máis moi tamén xa só aínda`,
  },
  hr: {
    add: `treba može mogu pri između ovaj ova ovo koji koja koje kao kada biti nije samo već također prema nakon zbog
      nekoliko tijekom dok ove svoju toga protiv osim bez ovog bit tek im kojoj među kod kojem svih tim niti kojeg
      čak preko svojim tom one ukoliko diljem time kojim pred iza svojih neke njegove glede čiji tko svaka bude
      putem bile poput svojem posle tokom pre biće ka zato širom mada budu njegovog tog ništa nekim čija kome takvih
      šta ko takođe međutim još oko`,
  },
  hu: {
    add: `ugyan miután amelyben akit többek azaz jóllehet ezelőtt ugyancsak szintén valamennyi ellentétben akinek fog
      révén akiknek mindkét melynek közülük fogja mindazonáltal következtében amelyen mindenkinek mindez bele fognak
      magára ellene köztük egymást`,
    remove: `év évben évek éve évvel hét végén esetben ok lehetőség`,
  },
  hy: {
    add: `թե մասին ոչ բայց մեր իրենց բոլոր իմ չի ինչ չէ դա մինչեւ մինչև չեն ինձ սույն դրա առաջ ամեն մյուս մոտ նրանց քեզ
      եթե քան մեկը նրան էս եվ եւ չեմ չէր կողմից մեզ դեմ որի ամբողջ ահա իրեն ողջ դեպի եղել դիմաց սակայն նույն այլ
      միայն արդեն շատ հետո ինչպես երբ նկատմամբ չէի ուրիշ սա առանց դրանց ոչինչ քանի յուրաքանչյուր որպեսզի էդ նույնիսկ
      տակ ինքը դրանք լինում որովհետեւ թեեւ ձեզ որն ուրեմն ովքեր պես այլեւ բացի արդյոք ով ինչը որին որոշ չենք`,
  },
  id: {
    add: `engkau dimana beserta sang dibawah diatas yg dgn tdk nggak gak aja`,
    remove: `keinginan pihak jawab tahun bagian waktu tempat bulan masa akhir kemungkinan cara kata masalah asal jumlah hari`,
  },
  ja: {
    add: `です ます でし まし ました でした ません ませ ください くださ ござい ございます あります ありま いました います なります して した しま します しました され される された られ られた てい
      ている ていた てる という といい ていう ような ように ところ ちょっと とても すごく かなり やはり やっぱり けど けれど だけ しか くらい ぐらい ばかり あの どの こんな そんな あんな どんな あれ
      どれ そこ どこ なに なぜ どう そう こう もう まだ だから なので ですが だった だろう でしょう である であり なかった できた できない わけ はず 私 僕 俺 彼 彼女 我々 自分 何 事 物 為 方
      時 的 等 中 上 下 前 後 年 月 日 思 思い 思う 言 言う 行 見 出 来 こちら 一方 いつも いずれ すると みたい しょう そうだ しよう だけど させる`,
  },
  km: {
    add: `ដែល បាន ត្រូវ ទេ នៅ ថា តើ ដែរ មិន សម្រាប់ ការ របស់ ក្នុង និង ឬ ជា មាន នេះ នោះ ទៅ ពី នឹង ដោយ លើ ខ្ញុំ យើង គេ ក៏
      តែ មួយ`,
  },
  kn: {
    add: `ಒಂದು ಈ ಆ ಇದು ಅದು ಮತ್ತು ಅಥವಾ ಆದರೆ ಹಾಗೂ ಎಂದು ಎಂಬ ಇಲ್ಲ ಇದೆ ಅನ್ನು ನಾನು ನಾವು ನೀವು ಅವರು ತಮ್ಮ ಎಲ್ಲಾ ಬಗ್ಗೆ ಮೇಲೆ ನಂತರ
      ಮೂಲಕ`,
  },
  la: {
    add: `esse igitur secundum sit enim se sicut uel vel aliquid quia eius sua nam omnia nisi alia nihil ipsum eo suam
      suum aliud ea unum illud huiusmodi seipsum aliqua omne inquantum ipse propter id omnis ei esset aliquo aliis
      erit alio ipso his omnium eorum alicuius sunt erat fuit sint potest ergo autem tamen etiam quidem quoque vero
      uero quo qua quibus cuius cui quid hic haec huius ille illa illi ipsa ipsius sibi suo suae inter sine apud
      super unde sic ita tantum aliquod scilicet aliquam omnibus idem nulla quaedam sui praeter circa nullo nobis
      absque quamuis quamvis omnes noster multa quorum una alicui uno siue sive eis illius eam contra alterius omni
      aliquis ipsam nos hanc licet prout eum nullum unam`,
    remove: `res rebus rem`,
  },
  lt: {
    add: `yra nėra būti buvo bus turi turėtų gali iš į su kad kaip tai labai dėl tačiau to už būtų jų ką kurie prieš
      mūsų jie kurios juos aš jos jo kurių šios visus jį tam jam nieko viena kitų jūsų šį tuo visą tą nė šis niekas
      kuo visi šią ši šio kuria jiems jokių tokių kurioje ją štai jis ji mes jūs tu savo kuris kuri kas nes jei
      jeigu arba bei taip pat dar jau tik net apie nuo iki per po prie pagal tarp be viso tokie esate kurio kitą
      kiekvieną ko tie jas tuos tokį šiuo šalia visos visoje kiti šiame viską esu pačių šie kitus viskas tokio juo
      būtent kitais tų šių kurį kitam šiuos kito tais kurią`,
  },
  lv: {
    add: `nav ir ko kas kad šis šī tas tā var nevar būt bija būs vajadzētu ļoti es to viņa viņš mēs man tu tās savu viņu
      tam viņi šo būtu mani viņai mūsu viņas sevi mums kurš kuru visi tieši tev viņam šajā visu kādu kuri kurā tāpat
      tie šīs neviens jūs pats kādas nebija visas kāds protams kuras visiem kura kā ka lai jo gan arī vēl jau tikai
      tad tāpēc savā savas sava viss tiek tika esmu bijis tajā citu šāda šādu tos varbūt turklāt tādā sev katru kāda
      proti netiek šie kam tāda paši jums tādu tai kādā neko saviem pati citi tiem daudzi visā katra kurus citiem
      mana pašu cits esot abi savus mūs viņiem katrs vienīgi jābūt visa tātad dažas`,
  },
  ml: {
    add: `ഒരു ഈ ആ ഇത് അത് എന്ന എന്ന് എന്നാൽ അല്ലെങ്കിൽ ആണ് അല്ല ഇല്ല ഉണ്ട് നിന്ന് നിന്നും ഞാൻ ഞങ്ങൾ നിങ്ങൾ അവർ അവൻ അവൾ
      എല്ലാ വളരെ വേണ്ടി ശേഷം മാത്രം`,
  },
  mr: {
    add: `त्याला मला त्याने माझी तुला तिला परंतु कोण तुम्ही तू तुझी आपण त्याचे कोणी नका दोघे तिच्या त्यांना नाहीत
      त्यांनी तुमचा माझा आम्ही माझे तिने त्यांचे`,
  },
  ne: {
    add: `र छ छन् छैन हो होइन थियो भयो हुने हुन्छ गर्न गर्ने गरेको गरिएको गर्नुहोस् लागि यो त्यो यी ती एक एउटा वा तर पनि
      नै भने भन्ने मा को का की ले लाई बाट सँग म हामी तपाईं उनी सबै अनि`,
  },
  nl: {
    add: `wordt worden werden geworden zullen zouden kunt konden moeten mag gaat gaan komt had hadden hebt jij jullie
      jouw onze hen welke waar wanneer waarom alle elke ander erg heel even weer nooit echt tussen onder sinds
      tijdens volgens want echter toen twee zoals binnen elkaar mee enkele elk toe iedereen achter moesten per zowel
      ten beide sommige nadat hoewel tegenover niemand vanaf zo'n enige moest ter zichzelf terwijl ieder rond vanuit
      mezelf ondanks vanwege vóór dezelfde`,
  },
  no: {
    add: `under må mye mer flere andre får fikk gjennom ham annet mens alt tilbake blant rundt måtte annen bør dersom
      hos våre overfor egen hvert foran innen ifølge slike all burde utenfor bak vårt egne ingenting inne eget mine
      tross ute oppe hverandre ei innenfor utover slikt unna via dine`,
  },
  pl: {
    add: `go bez siebie zamiast została wśród takich naprawdę dopiero swoich swoim choć raczej swój będę będziemy chyba
      czego zarówno czym jesteś zostały kilku takiego swoją chociaż wobec którą nikt zostało zostanie mojej
      przeciwko naszym swojej jedynie przynajmniej wreszcie tymczasem żadnego oprócz swojego dzięki zwłaszcza
      ponadto poprzez pomiędzy skoro zatem byłem niektórych kim jakich zanim każdego zostaje zostaną takim każdym
      bądź swego obu naszej wbrew każda jakieś byłoby przeciw swej jaką moich jaka spod bym każdej mojego taką`,
    remove: `roku lat sposób zł`,
  },
  sk: {
    add: `je či táto tento toto nie ak sa sú byť bol bola bolo boli bude má majú pre pri alebo ktorý ktorá ktoré ako aj
      už len som sme ste čo medzi keď svoje počas podľa by až svojich si iba proti tieto asi ktorého tiež tom svojej
      kvôli okrem tejto ktorí všetky napriek pretože svojho žiadne všetkých tomto ktorej ktorých okolo tohto vďaka
      niekoľko každý svoju najmä niektorí týchto takže napríklad svojou svojim ktorú však ešte veľmi môže budú toho
      tým vrátane iné svojom ktorom voči ktorým túto sám niektoré takmer keďže teda ktorými všetko ňom niektorých
      inými všetci namiesto dokonca nebolo čím každé týmto jednak iných predovšetkým vraj svojím než zatiaľ mimo
      každom nebol práve svojmu`,
  },
  sl: {
    add: `še tem zaradi zato ter niso predvsem vseh čeprav namreč oziroma svojo svoje morda ampak katerem kljub temveč
      niti teh šele katerih katere nisem sploh katero seboj pač zlasti vsem kateri svojih svoji katerimi svoj
      svojega tistih izmed tej vsako njimi njene nekaterih čemer kakšno že tudi samo kadar temu katerega njegove
      okrog nihče nismo svojem njem ju obeh niste vendarle bosta pravzaprav njihove tistim njegovem njegovih isti
      četudi njenih katerim česar svojim njegovega česa naši njihovih takšno preveč toliko razen nanj vsej mimo
      svoja našega`,
    remove: `primer leto dan stran gospod gospa torek petek mesec stvar ponedeljek sreda četrtek sobota nedelja pravo prava
      datum januar februar marec april maj junij julij avgust september oktober november december`,
  },
  sr: {
    add: `и а али или да не ни је су сам си смо сте био била било били бити ће би није се у на за са од до из по о при
      према између након који која које као када ако што шта како овај ова ово тај та то ја ти он она оно ми ви они
      његов њих треба може само још већ све после током због против пре док тога неколико међу буде ка зато без
      преко мада својих своју свих ништа међутим такође`,
  },
  sv: {
    add: `hos både bör per fast trots ville utom borde samt kring medan sej antingen ifrån varandra såväl oavsett
      emellan all utöver detsamma somliga via`,
    remove: `del delen dag dagar dagen rätt beslut`,
  },
  ta: {
    add: `ஒரு இந்த அந்த இது அது இவை அவை என்று என்ற என என்பது மற்றும் அல்லது ஆனால் மேலும் இல்லை உள்ள உள்ளது இருந்து
      இருக்கும் போது வேண்டும் வேண்டிய நான் நாம் நாங்கள் நீங்கள் அவர் அவன் அவள் அவர்கள் என் தனது பல சில மிகவும்
      கொண்டு பற்றி மூலம் ஆகும் பட்டது என்றும் பட்டு தான் குறித்து வருகின்றனர் மீது வருகிறது சார்பில் இடையிலான
      அனைவரும் வரை கொண்ட படுகிறது அதை எந்த இந்தப் வருகின்றன போல அவர்களை அவரது படி இதை என்கிற குறித்த இடையே போன்ற
      அவர்களுக்கு உள்ளன விட்டு எனது இதன் மட்டுமே இருந்தது முடியாது அதில் யாரும் அவர்களது அவருக்கு விட்டது அருகே`,
  },
  te: {
    add: `ఒక ఈ ఆ ఇది అది ఇవి అవి అని అనే మరియు లేదా కానీ కూడా లేదు కాదు ఉంది ఉన్న ఉన్నాయి యొక్క కొరకు కోసం నుండి నుంచి
      లో కు తో పై నేను మేము మనం మీరు అతను ఆమె వారు తన చాలా కొన్ని అన్ని ద్వారా ఆయన నాకు వాడు మా మీ నువ్వు వాళ్ళు
      వాడికి నా ఏం నన్ను ఎవరు మేం మీకు నాతో వాణ్ణి ఎంత అంటే ఏమిటి అతనికి గాని అతన్ని నిన్ను మాకు నీవు ఆయన్ని ఆమెకి
      అంత ఏమీ నీ కంటె కాబట్టి వాడి ఆమెకు అందరూ మిమ్మల్ని ఎన్ని మన అంతా వాళ్ళ`,
  },
  tl: {
    add: `maraming ba ilang po naman lang rin nga daw raw yung`,
  },
  uk: {
    add: `має мають лише можна може бути буде було були був була є цей ця це ці який яка яке які якщо також вже ще дуже
      щоб цього після того всі щодо через багато хто при тим проти саме цьому усі інші яких один наші своїх таких
      протягом яким крім кілька цих свого серед просто перед цим близько ніж нічого ніхто яку такого такої такі
      одним таке нашого одна завдяки цій самі якого якій якої свої свою своїй цієї тому тобто однак проте навіть
      тільки між під над без нашої наших хтось понад тих таким таки попри усіх усе одного іншого нашу якою якийсь
      окрім своєю інший будуть якому наша усього власне іншим кожен внаслідок своєї цю всю такими декілька одне
      одному деякі тієї самим іншими мою такому оскільки будь деяких`,
  },
  ur: {
    add: `کو کا کی کے نے سے میں پر اس بھی ان ہے ہیں گیا گئی گئے نہیں وہ یہ تھا تھی تھے انہوں جا بعد جانب جو اپنے اپنا
      ساتھ خلاف رہا رہی رہے جس لیکن جبکہ کسی علاوہ جانے نہ اپنی انھوں تمام جن ذریعہ ذریعے دوران صرف جائے تاہم یہاں
      یا انہیں تحت جائیں متعلق لیے لئے قبل کہ اور تک ہی تو کر کرنے کیا ہو ہوئے ہونے گا گی گے ہم آپ بعض جب زیر اب
      مطابق ایسے سکتا بغیر خود زیادہ ایسا جہاں سکتی انھیں باوجود چاہئے سکے کیونکہ اگر سب چند تقریبا اسے جاتا کچھ
      جیسے پاس جاتی بارے وہاں تاکہ سکتے اسی حالانکہ برائے بلکہ`,
    remove: `آج افراد دور ضرورت علاقہ علاقے علاقوں صورت گروپ طریقے لوگ گروہوں آب فرد`,
  },
  yo: {
    add: `àti wọn bá nínú yín yóò ẹni ìwọ èmi rẹ ẹ̀yin un máa mo le òun èyí tàbí kúrò ọ́ má lẹ́yìn lọ́wọ́ bíi lára nípa
      tirẹ̀ mí ẹnikẹ́ni si wa kìí láàrin sọ́dọ̀ kì lé níwájú lórí fun lati wọ̀nyí tilẹ̀`,
    remove: `ilé ọjọ́ igi nǹkan`,
  },
};
