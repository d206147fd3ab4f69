// Trains the part-of-speech tagger on the training split of UD English EWT.
import { writeFileSync } from 'node:fs';
import { Lexemes } from '../../../src/aspects/lexemes.js';
import { TAG_FEATURES, TAGGER_PATH } from '../../../src/aspects/syntax/parser.js';
import { Sentence } from '../../../src/aspects/syntax/sentence.js';
import { encodeModel } from '../../../src/scoring/model-file.js';
import { Tokenizer } from '../../../src/text/tokenizer.js';
import { ChainTrainer } from '../../../src/training/aspects/chain-trainer.js';
import { goldTags, readTreebank } from './treebank.js';

const [tokenizer, lexemes, sentence] = [new Tokenizer(), new Lexemes(), new Sentence()];
const trainer = new ChainTrainer(TAG_FEATURES);
readTreebank('ud-english-ewt/en_ewt-ud-train.conllu.gz').forEach((tagged, index) => {
  // Posts are often written without capitals.
  const tokens = tokenizer.tokenize(index % 4 === 0 ? tagged.text.toLowerCase() : tagged.text);
  const gold = goldTags(tagged, tokens);
  for (let offset = 0; offset < tokens.count; offset += sentence.length) {
    sentence.load(tokens, offset, lexemes);
    trainer.add(sentence, gold.slice(offset, offset + sentence.length));
  }
});
writeFileSync(TAGGER_PATH, encodeModel(trainer.train({ epochs: 10, rate: 0.2, dropout: 0.15 })));
