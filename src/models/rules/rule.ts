/** A pass's objective per token, higher being better. It may be called once the engine has finished. */
export type Objective = () => number;

/** One way of updating a workspace's counts. */
export interface Rule {
  /** Queues one pass over the corpus. */
  pass(): Objective;
  /** Frees the rule's own tables; the workspace keeps the result. */
  release(): void;
}

export interface RuleOptions {
  /** Inference: the word table and topicTotals are a fitted model's, and only the documents are updated. */
  readonly fixedTopics?: boolean;
}
