// How alike topics are, for their tree. Two topics on one subject often share few words or documents, since they
// compete for both. But they occur with the same other topics, and that is what is compared.
import { largest, sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import { buildTopicSet, type TopicSet, toTopicSet } from '../models/initialise/starts/topic-set.ts';
import type { ModelData } from '../models/model-types.ts';
import { cosinesWith, type Signature, signatureOf } from '../models/signatures.ts';
import { pairProducts } from '../models/ward.ts';
import { margins } from './topic-words.ts';

/** More documents than this are sampled, at even steps. */
const MAX_DOCUMENTS = 50_000;
/** A topic occurs in a document if it has this part of the tokens of the document's main topic, and is among its first. */
const LEAST_PART = 0.05;
const MAX_DOCUMENT_TOPICS = 32;
/** Shared documents tell more than shared words, which decide only where there are no rows, or one topic in each. */
const WORD_WEIGHT = 0.003;
/** A topic whose meetings come to less than sharing this part of its words is mostly alone, whichever topics it meets. */
const SOLITUDE = 0.05;

/** A row for each sampled document: its main topics' shares of its tokens, without the prior. */
function documentTopics(
  { topics: K, docTopic, documentLengths, alpha }: ModelData,
  pacer: Pacer,
): Promise<TopicSet> {
  const rows = Math.min(documentLengths.length, MAX_DOCUMENTS);
  const alphaTotal = sum(alpha);
  const shares = new Float32Array(K);
  const size = { topicCount: K, wordCount: rows, capacity: rows * Math.min(K, MAX_DOCUMENT_TOPICS) };
  return buildTopicSet(size, pacer, (row, add) => {
    const d = Math.floor((row * documentLengths.length) / rows);
    const length = documentLengths[d];
    if (length === 0) return;
    let top = 0;
    for (let k = 0; k < K; k++) {
      shares[k] = (docTopic[d * K + k] * (length + alphaTotal) - alpha[k]) / length;
      top = Math.max(top, shares[k]);
    }
    const main: number[] = [];
    for (let k = 0; k < K; k++) if (shares[k] > LEAST_PART * top) main.push(k);
    const first = main.length > MAX_DOCUMENT_TOPICS ? largest(shares, MAX_DOCUMENT_TOPICS) : main;
    for (const k of first) add(k, shares[k]);
  });
}

/** K x K: how much each pair of topics occurs together, in documents and in words. */
async function meetings(model: ModelData, pacer: Pacer): Promise<Float32Array> {
  const K = model.topics;
  const words = await toTopicSet(model.wordCounts, K, pacer);
  const documents = await documentTopics(model, pacer);
  const [tokens, rows] = [sum(words.sizes), sum(documents.sizes)];
  const together = await pairProducts(words, (count) => Math.sqrt((WORD_WEIGHT * count) / tokens), pacer);
  if (rows === 0) return together;
  const inDocuments = await pairProducts(documents, (share) => share / Math.sqrt(rows), pacer);
  await pacer.each(K * K, 1 << 16, (start, end) => {
    for (let i = start; i < end; i++) together[i] += inDocuments[i];
  });
  return together;
}

/** K x K cosines of the topics' company: the topics that each meets more often than all topics do. */
export async function companyCosines(model: ModelData, pacer: Pacer): Promise<Float32Array> {
  const K = model.topics;
  const table = await meetings(model, pacer);
  const rowOf = (k: number) => table.subarray(k * K, (k + 1) * K);
  const totals = new Float64Array(K);
  await pacer.each(K, 1, (k) => (totals[k] = sum(rowOf(k))));
  const all = sum(totals) || 1;
  const usual = totals.map((total) => Math.sqrt(total / all));
  const { sizes } = await margins(model, pacer);
  const company: Signature[] = [];
  await pacer.each(K, 1, (k) => {
    const alone = SOLITUDE * WORD_WEIGHT * sizes[k];
    const total = totals[k] + alone || 1;
    const excess = rowOf(k).map((together, other) => Math.sqrt(together / total) - usual[other]);
    // A topic is its own closest company, or two that meet only each other would have none in common.
    excess[k] = excess.reduce((a, b) => Math.max(a, b), Math.sqrt(alone / total));
    company.push(signatureOf(excess));
  });
  const cosines = cosinesWith(company);
  await pacer.each(K, 1, (k) => rowOf(k).set(cosines(company[k])));
  return table;
}
