/** Everything needed to turn new text into tokens as the training text was. Plain JSON, stored in model files. */
export interface TextSettings {
  readonly language: string;
}

/** A user's own way of cutting a text into tokens. */
export type Tokenizer = (text: string) => string[];
