import { type Changes, combine } from './changes.ts';

export const de: Changes = {
  add: `${combine('unser irgendein jeglich sämtlich mehrer etlich', '- e em en er es')} meist meiste meisten beides all laut innerhalb außerhalb bevor
    zufolge weder sowohl per pro via trotz gemäß aufgrund anhand entlang samt obwohl sobald sofern sodass falls indes indessen
    desto umso könne könnten könntest solle wolle müsse müsste müssten dürfe dürfte dürften möchten wären seiest würdest
    wurdest ans aufs fürs ums überm irgendwie irgendwo irgendwann irgendwas wobei wodurch womit worauf worin wovon wofür
    hierbei hierfür hierzu somit zudem ebenfalls bzw usw etc ca sogar fast ziemlich eher eigentlich nochmal nämlich ohnehin
    inzwischen insbesondere bislang zuvor stets niemals lassen lässt ließ geben gegeben sagen
    ${combine('andr unsr', 'e em en er es')} andern anderm unsern unserm unsers seyn sey seyen bey beym dabey beyde beyden zwey drey`,
  remove: `beispiel ende ernst gott mann mensch menschen mittel ordnung recht rechte rechten rechter rechtes sache schlecht suche
    startseite uhr ehrlich jahr jahre jahren tag tage tagen zeit teil tat macht wissen morgen schluss dasein ei ag tel tritt
    satt offen richtig leicht leide mahn bekannt besser besten gut gute guter gutes gross grosse grossen grosser grosses groß
    große großen großer großes kleine kleinen kleiner kleines neue neuen hoch kurz lang allgemeinen vergangenen`,
};

export const fr: Changes = {
  add: `plus moins très trop tout tous toute toutes comme si aussi donc alors ainsi car ni or dont quand lors depuis entre vers chez
    sous contre avant après pendant selon parce puis encore déjà toujours jamais bien peu beaucoup ça là non oui rien elles
    celui celle ceux celles autre autres chaque quelque quelques plusieurs mêmes quoi comment pourquoi fait font peut peuvent
    doit faut va vont dit deux trois durant dès parmi devant derrière malgré hors outre envers via jusque afin près auprès
    autour lorsque puisque quoique tandis voire sinon sauf cependant pourtant toutefois néanmoins également notamment ensuite
    enfin surtout souvent seulement assez tant autant plutôt presque vraiment voici voilà lequel laquelle lesquels lesquelles
    auquel auxquels auxquelles duquel desquels aucun aucune chacun chacune divers diverses nul quelqu'un ${combine('certain', '- e s es')}
    tel telle tels telles ${combine('celui celle ceux celles', '-ci -là')} ${combine('lui elle moi soi', '-même')} eux-mêmes elles-mêmes
    est-à-dire peut-être au-delà au-dessus vis-à-vis pu peux pourrait pourra pouvait doivent devrait devait vais etc mme
    etre ete etait etaient tres deja apres meme ca`,
  remove: 'avions',
};

export const es: Changes = {
  add: `es son era eran fue fueron ser sido siendo sea sean será serán sería serían fuera fuese soy eres somos está están estaba
    estaban estar estoy estás estamos estuvo estará estarán esté ha han he has hemos hay había habían haber habrá habría hubo
    hubiera haya hayan tiene tienen tengo tenemos tenía tener tuvo tenido hace hacen hacer hizo puede pueden puedo podemos
    podría podrían podrá podrán podía pudo pudieron pueda puedan debe deben debía debería va van voy vamos iba dijo dice
    este esta esto estos estas éste ésta éstos éstas esa esos esas aquel aquella aquello aquellos aquellas ellos ellas ello yo
    usted ustedes nosotros nosotras vosotros vos les os mis tu tus conmigo consigo ${combine('nuestr vuestr suy cuy otr tod mism much poc tant algun ningun', 'o a os as')}
    unos unas algo alguien algún nada nadie ningún cada cualquier cualquiera varios varias ambos ambas demás tal tales dicha
    bastante demasiado tan menos ante bajo entre hacia según tras mediante través dentro si sino aunque pues mientras así
    aquí ahí allí allá ahora antes después luego entonces siempre nunca aún aun solo sólo además bien casi incluso tampoco
    todavía sin_embargo cómo cuál cuales cuáles cuándo cuanto cuánto dónde quién quienes dos tres etc
    mas tambien asi aqui despues ademas segun estan habia`,
};

export const it: Changes = {
  add: `essere esser avere aver fare far fatto fa stato stata stati state viene vengono venne vennero veniva verrà può possono posso
    possiamo potrebbe potrà poteva possa potuto deve devono devo dobbiamo dovrebbe dovrà doveva dovuto va vanno
    ${combine('molt tant tropp altr stess alcun propri', 'o a i e')} propri poco pochi poche po tutta tutte ogni ognuno qualche qualcosa
    qualcuno qualsiasi qualunque ciascun ciascuno ciascuna nessun nessuno nessuna niente nulla entrambi tale tali quel quei
    quegli qual quali egli ella esso essa essi esse me te sé ce ve ciò che_cosa coloro già ancora sempre mai poi ora qui qua lì là
    così solo soltanto quindi però oppure ovvero né cioè quando mentre poiché benché sebbene siccome affinché perciò dunque
    infatti invece inoltre tuttavia comunque anzi pure pur ecco quasi circa proprio meno allora dopo prima senza fra verso
    secondo sotto sopra durante presso attraverso dietro dentro entro oltre fino tramite nonostante sì due tre ecc
    perchè poichè piu puo gia cosi pero`,
};

export const pt: Changes = {
  add: `é são era eram foi foram ser sido sendo seja sejam será serão seria seriam serem fosse fossem for sou somos fui está estão
    estava estavam estar estou estamos esteve esteja tem têm tinha tinham ter terem tendo tido tenho temos teve tiveram tenha
    tenham terá terão teria há havia houve haver vai vão vou vamos irá pode podem posso podemos poderá poderia podia possa
    deve devem deverá deveria fazer faz fez disse diz ${combine('tod outr mesm pouc tant própri cuj', 'o a os as')} tudo nada algo alguém
    ninguém algum alguma alguns algumas nenhum nenhuma qualquer quaisquer cada muita muitas vários várias diversos diversas
    ambos ambas tal tais si mim ti lo la los las ${combine('n d', 'este esta estes estas esse essa esses essas isso isto aquele aquela aqueles aquelas')}
    dum duma uns umas tão menos sobre sob após desde contra durante segundo perante através além apesar no_entanto dentro porque porquê
    pois porém embora contudo entretanto enquanto portanto quanto onde assim aqui aí ali lá agora antes então ainda sempre
    nunca apenas quase talvez bem sim pra pro dois duas três etc nao tambem ja sao voce vc entao`,
};

export const ro: Changes = {
  add: `și fost fiind era erau eram erai fusese fu e va vor vom voi vei veți aș avut având avea aveau putea putem poți pot putut trebuie
    trebui își îți se sine ni însuși însăși dumneavoastră cel cea cei cele celui celei celor ceea ${combine('acestui acestei acestor acelui acelei acelor', '- a')}
    același aceeași aceiași aceleași alt altă alți alte altul alta alții altele altor altui altei anumit anumită anumite
    multe mulți câteva câțiva câți atât atâta tuturor totul oarecare niciun nicio cărora căruia căreia noștri său sa săi
    într dintr printr ${combine('într dintr printr', '-un -o')} într-adevăr despre printre privind conform potrivit deasupra dinspre înspre
    față_de ci însă decât astfel așa atunci apoi încă doar numai foarte precum ori fiindcă totodată iarăși aproape destul etc`,
  remove:
    'acord timp zi vreme nevoie fata fiu spate drept dată noroc halbă frumos bună bucur caut grație zice',
};

const PLURAL_HARD = 'ые ых ым ыми';
const PLURAL_SOFT = 'ие их им ими';

export const ru: Changes = {
  add: `${combine('котор некотор кажд сам данн', `ый ая ое ого ому ой ую ом ${PLURAL_HARD}`)}
    ${combine('так как друг никак', `ой ая ое ого ому ую ом ${PLURAL_SOFT}`)} ${combine('мног нескольк', PLURAL_SOFT)}
    ${combine('мо тво сво', 'й я е и его ему ей ю ем их им ими')} ${combine('наш ваш', '- а е и его ему ей у ем их им ими')}
    ${combine('одн', 'а о и ого ому ой у ом их им')} ${combine('что кто как где когда какой какая какие почему', '-то -нибудь -либо')}
    один два две три двух эта этих этим этими этому та те тех той тому теми ту весь вся всем всей всему всеми любой любая любые сама
    само сами оно нем нему нею ими ними нам нами вами мной тебе тобой собой кого кому кем ком чему чей никто никого никому ею друг_друга словно мимо ничто нечто несколько
    будут буду будем будучи является являются являлся являлась являлись могут мог могла могли могу должен должна должно должны
    нужно стал стала стало стали также очень просто однако поэтому пока здесь сейчас кроме около среди против согласно вместо
    вокруг внутри вдоль благодаря несмотря помимо возле сквозь ради относительно из-за из-под ко обо либо хотя поскольку причем
    зато итак ибо именно пусть вон аж например затем опять снова почему зачем сколько столько туда сюда оттуда откуда вообще
    вдруг весьма слишком наиболее менее вполне все-таки т.д т.е др`,
  remove: 'раз данные данных данным данными другу другом',
};
