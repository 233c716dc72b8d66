// Signs that a column or a text identifies people. They err on the side of leaving a column out, since its owner can add it.
import { COMMON_NAMES, EAST_ASIAN_NAME } from './given-names.ts';

/** The words of a column's name, in lower case and without accents: "authorEmail" has two. */
function wordsOf(name: string): string[] {
  const spaced = name.replaceAll(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').toLowerCase();
  const plain = spaced.normalize('NFD').replaceAll(/(?<=[a-z])\p{M}/gu, '');
  return plain.normalize().match(/[\p{L}\p{M}]+/gu) ?? [];
}

const anyOf = (words: string) => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})(?:e?s)?$`, 'u');

/** Model-written lists. Each word may also be in the plural. */
const NAME = anyOf('name nom nombre nome naam nama navn namn nimi nume nazwa название');
const PERSON = anyOf(`
  (?:first|last|full|given|family|sur|fore|nick|user|screen|display|real|vor|nach|benutzer)name prenom apellido cognome sobrenome
  (?:voor|achter)naam imie nazwisko isim soyad[iı]? имя фамилия фио автор отправитель пользователь телефон почта адрес
  author autor autore auteur byline writer creator editor speaker sprecher sender absender recipient from to cc bcc by who
  user usuario utilisateur utente benutzer nutzer login handle account owner assignee reporter reviewer commenter poster
  person persona personne people member customer client cliente kunde patient student pupil teacher instructor tutor doctor
  employee staff agent manager supervisor mitarbeiter respondent participant interviewer interviewee candidate applicant
  contact signature initial au af alias nick assigned rep representative salesperson seller buyer technician engineer driver nurse
  physician therapist clinician caseworker worker officer inspector operator advis[eo]r consultant coach trainer mentor lecturer caller guest
  requester submitter coder annotator rater
  \\p{L}*(?:bearbeiter|berater|betreuer|teilnehmer|verfasser|verkaufer|lehrer|fahrer|ansprechpartner|verantwortliche)(?:r|in)?
  responsable responsabile responsavel vendedor vendeur conseiller asesor agente empleado profesor medewerker klant
  сотрудник менеджер ответственный исполнитель клиент оператор`);
const PERSONAL_DATA = anyOf(`
  e?mail correo courriel (?:tele)?phone tel telefon[oe]? mobile fax ip(?:addr|address)? address adresse direccion indirizzo
  endereco street strasse zip(?:code)? post(?:code|al) plz lat(?:itude)? lng lon(?:gitude)? gps coordinate
  birth(?:day|date)? born dob geb geburts\\p{L}+ handy mobilnummer telefonnummer naissance nacimiento salary ssn passport iban password
  id uid uuid guid (?:user|customer|client|patient)id url`);
const PERSONAL_UNSPACED =
  /姓名|名字|氏名|名前|昵称|暱稱|用户|用戶|ユーザー|作者|著者|客户|顧客|联系|聯絡|负责人|担当|发[件送]人|收件人|送信者|电话|電話|手机|邮箱|郵件|メール|地址|住所|身份证|生日|生年月日|이름|성명|작성자|담당자|员工|客服|전화|이메일|주소|ชื่อ|الاسم|שם|नाम/u;
const CATEGORY = anyOf(`
  category categorie kategorie categoria label class topic theme subject genre type kind tag keyword intent section desk
  sentiment rating status language lang party partei parti partido country land pays pais region state province continent
  department product brand journal publication newspaper newsgroup year month date
  类别 分类 标签 国家 地区 категория страна`);

const MAILBOX = String.raw`[\w\p{sc=Latin}.+-]`;
const DOMAIN = String.raw`[\w\p{sc=Latin}-]{1,63}`;
const EMAIL = String.raw`(?<!${MAILBOX})${MAILBOX}{1,64}@${DOMAIN}(?:\.${DOMAIN}){1,8}`;
const IP_ADDRESS = String.raw`(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d)|(?<![\w:])(?:(?:[\da-f]{1,4}:){7}|(?:[\da-f]{1,4}:){1,6}:(?:[\da-f]{1,4}:){0,5})[\da-f]{1,4}(?![\w:])`;
const PHONE = [
  // With a country's code, which a mention in WhatsApp has too.
  String.raw`\+\d(?:[ ().-]{0,2}\d){7,14}|@\d{9,15}`,
  // North America's, any with its area in brackets, and China's mobiles.
  String.raw`(?<![\d-])(?:\d{3}[ .-]\d{3}[ .-]\d{4}|\(\d{2,5}\) ?\d{3,5}[ .-]\d\d[ -]?\d\d|1[3-9]\d{9})(?![\d-])`,
  // With a zero in front, as in most of Europe and Asia, unless it starts like a date.
  String.raw`(?<![\d.,/-])(?!\d\d[./-]\d\d[./-](?:\d{4}|\d\d ))0\d(?:(?:[ ./-]| / )?\d){7,10}(?!\d)`,
].join('|');
const CARD = String.raw`(?<!\d)[3-6]\d{3}(?:[ -]\d{4}){3}(?!\d)`;

/** E-mail addresses, IP addresses, and the numbers of telephones and cards. */
export const CONTACT_DETAILS = new RegExp(`${EMAIL}|${IP_ADDRESS}|${CARD}|${PHONE}`, 'giu');

/** A path that starts outside the folder of the texts, and so may tell whose computer they are on. */
export const OUTSIDE_PATH = /^(?:[\\/]|[a-z]:[\\/]|~\/|\.\.[\\/]|(?:home|users)\/)/i;

/** A handle, a link, or a British or Canadian postcode. */
const ADDRESS = /^@\w|:\/\/|^www\.|^[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]$/;
/** "Ada Lovelace", "Lovelace, A.", "ada.lovelace" and "user17". */
const FULL_NAME =
  /^\p{Lu}[\p{L}.'’-]*,?(?: (?:van|von|de[nrl]?|d[aiu]|la|bin|al))*(?: \p{Lu}[\p{L}.'’-]*){1,3}$|^\p{Ll}+\.\p{Ll}+\d*$|^(?:[Pp]erson|[Uu]ser|[Pp]atient|[Cc]ustomer)[ _-]?\d+$/u;
/** Long whole numbers are those of telephones, accounts and cards, and not amounts. */
const LONG_NUMBER = /^\+?\d{9,}$/;

/** Whether a column's name says that it holds people or facts that identify them. "Country name" does not. */
export function hasPersonalName(column: string): boolean {
  const words = wordsOf(column);
  if (PERSONAL_UNSPACED.test(column) || /^(?:first|last)$/.test(words.join())) return true;
  if (words.some((word) => NAME.test(word)))
    return !words.some((word) => CATEGORY.test(word)) || isOfPeople(words);
  if (words.some((word) => PERSONAL_DATA.test(word))) return true;
  // "Customer type" and "type of customer" are categories, but "product owner" is a person.
  const endsInPerson = PERSON.test(words.at(-1) ?? '') && !words.some((word) => /^(?:of|d[eiu])$/.test(word));
  return endsInPerson || (isOfPeople(words) && !hasCategoryName(column));
}

function isOfPeople(words: readonly string[]): boolean {
  return words.some((word) => PERSON.test(word));
}

/** Whether a column's name says that it sorts the texts into kinds, places or times. */
export function hasCategoryName(column: string): boolean {
  return wordsOf(column).some((word) => CATEGORY.test(word));
}

export function isAddress(value: string): boolean {
  return ADDRESS.test(value) || value.search(CONTACT_DETAILS) >= 0;
}

const isMostly = (pattern: RegExp, values: readonly string[]) =>
  2 * values.filter((value) => value.length < 100 && pattern.test(value)).length >= values.length;

/** "Anna", "anna_b", "Dr. Weber" and 王芳. */
function hasCommonName(value: string): boolean {
  if (value.length > 40) return false;
  const words = wordsOf(value);
  return words.length <= 3 && words.some((word) => COMMON_NAMES.has(word));
}

/** Whether enough values are known names to show that the rest are names too. */
export function haveCommonNames(values: readonly string[]): boolean {
  const known = values.filter(hasCommonName).length;
  return (known > 0 && 3 * known >= values.length) || isMostly(EAST_ASIAN_NAME, values);
}

/** "zorb77" and "quill1984", but not "wave1" and "wave2", which count one thing. */
function lookLikeLogins(values: readonly string[]): boolean {
  const stems = new Set(values.map((value) => value.replace(/\d+$/, '')));
  return stems.size > 2 && isMostly(/^\p{Ll}[\p{Ll}_.]{2,}\d{2,4}$/u, values);
}

export const lookLikeNames = (values: readonly string[]) =>
  lookLikeLogins(values) || isMostly(FULL_NAME, values) || haveCommonNames(values);
export const lookLikeAccounts = (values: readonly string[]) => isMostly(LONG_NUMBER, values);
