/**
 * Model-written: common given names and surnames of many countries, in lower case and without accents. Those that often name
 * something else, such as May, Jordan, Victoria and Brown, are left out. A column of people has enough of the others.
 */
const NAMES = `
  aaron abby abdul abdullah abigail ada adam adrian adriana agnes agnieszka ahmad ahmed ahmet aisha akira alan albert alberto alejandra
  alejandro alessandro alex alexander alexandra alexandre alexei ali alice alicia alison amanda amelia amina amir amit amy ana ananya
  anders andre andrea andreas andrei andres andrew andrzej andy angela anil anita anja ann anna anne annie anthony antoine anton antonio
  arjun arthur ashley astrid ava ayse barbara beatriz becky ben benjamin bernd beth betty bianca bill birgit bob brad brandon brenda brian
  bruce bruno camila camille carl carla carlos carmen carol caroline catherine cathy celine charles charlie chen chiara chloe chris
  christian christina christine christopher cindy claire clara claudia colin craig cristina cynthia dan dana daniel daniela danielle dave
  david debbie deborah deepak denis denise dennis derek diana diane diego dieter dirk dmitri dmitry donald donna doris dorothy doug dylan
  ed eduardo edward elena eleni elif elisa elisabeth elizabeth ella ellen ellie emily emma emmanuel emre eric erik erin esther ethan eva
  eve ewa fatima fatma felipe felix fernanda fernando finn fiona francesca francesco francisco francois frank fred gabriel gabriela gary
  george gina giovanni giulia giuseppe gloria grace graham greg guillaume hana hanna hannah hans harry hassan heather heike helen helena
  henry hiroshi holly hugo hussein ian ibrahim igor ines ingrid irene irina isaac isabel isabella isabelle ivan jack jackie jacob jacques
  jake jakub james jamie jan jane janet jason javier jean jeff jen jennifer jenny jens jeremy jess jessica jill jim jo joan joana joanna
  joao joe johan johanna johannes john jon jonas jonathan jorge jose joseph josh joshua joyce juan judith judy julia julian julie julien
  jurgen justin karen karim karin karl katarzyna kate katharina katherine kathy katie katja keith kelly ken kenji kevin khalid kim klaus
  krzysztof kwame kyle lars laura lauren layla lea leah lee leila lena leo leon li liam lily linda lisa liz lucas luca lucia lucy luis luisa
  lukas luke maja manuel marc marco marcus margaret maria mariam marie marina mario marion mark marko markus marta martha martin martina
  mary maryam mateo matt matteo matthew matthias max maya megan mehmet mei melanie melissa mia michael michel michele michelle miguel mike
  mohamed mohammad mohammed molly monica monika muhammad mustafa nadia nancy naomi natalia natalie natasha nathalie nathan neha neil nick
  nicolas nicole niels nikos nina noah nora olga oliver olivia olivier omar oscar pablo pam paola paolo pat patricia patrick paul paula
  pavel pedro pete peter petra phil philip philippe pierre pieter piotr pooja priya rachel rafael rahul raj rajesh ralf ravi rebecca
  ricardo richard rick rita rob robert roberto robin roger ron rosa ruth ryan sabine sally sam samantha samir samuel sandra sanjay sanne
  sara sarah scott sean sebastian sergei sergey sergio sharon silvia simon simone sofia sophia sophie stefan steph stephanie stephen steve
  steven sue sunil susan susanne sven svetlana sylvie takashi tamara tanja tara tatiana teresa theo thomas tim tina tobias todd tom tomas
  tomasz tony tracy tyler ursula uwe valentina valerie vanessa vera veronica victor vijay vikram vincent vladimir walter wei wendy will
  william wolfgang yan yasmin youssef yuki yusuf zainab zeynep zoe
  adams ahmadi anderson bauer becker bernard campbell clark cohen davies davis diaz dubois dupont evans fernandez ferrari fischer garcia
  gomez gonzalez gupta hansen harris hernandez hoffmann huang ivanov jansen jensen johnson jones khan kowalski kumar lewis liu lopez
  martinez meyer miller moore moreau muller murphy nguyen novak nowak patel perez petrov roberts robinson rodriguez rossi sanchez santos
  sato schmidt schneider schulz sharma silva singh smith suzuki tanaka taylor thompson wagner walker wang weber williams wilson wright wu
  yang yilmaz zhang zhao
  александр алексей анастасия андрей анна виктор владимир дарья дмитрий евгений екатерина елена иван игорь ирина максим марина мария
  михаил наталья николай ольга павел светлана сергей татьяна юлия иванов иванова петров петрова сидоров смирнов смирнова
  أحمد احمد محمد محمود علي عمر خالد حسن يوسف إبراهيم فاطمة مريم سارة عائشة ليلى نور
  דוד משה יוסף דניאל אברהם שרה רחל מיכל נועה יעל राहुल अमित प्रिया पूजा सुनील अनिल
  佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田`;

export const COMMON_NAMES: ReadonlySet<string> = new Set(NAMES.trim().split(/\s+/));

/** A common Chinese or Korean surname with a given name, or with "Xiao" or "Lao" before it. */
export const EAST_ASIAN_NAME =
  /^(?:[小老]?[王李张張刘劉陈陳杨楊赵趙吴吳周徐孙孫朱胡郭何林罗羅梁宋谢謝韩韓唐冯馮邓鄧曹彭曾肖董袁潘蒋蔣蔡]\p{sc=Han}{0,2}|[김이박최정강조윤장임한오신권황송]\p{sc=Hangul}{2})$/u;
